"""List the packets that uno-proxy declares whose layouts differ between two Bedrock versions.

    python -m scripts.diff_protocols 1.26.51 1.26.60

The layouts come from npm's minecraft-data, as installed for the test peers.
"""

import argparse
import difflib
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fuzz.bedrock_packets import declared

INSTALLED = Path(__file__).parents[1] / "tests/peers/node_modules/minecraft-data"


def load(package: Path, version: str) -> dict[str, Any]:
    data = package / "minecraft-data/data"
    try:
        versions = json.loads((data / "dataPaths.json").read_text("utf-8"))["bedrock"]
    except OSError:
        sys.exit(f"{package} is not minecraft-data: run scripts/install_peers.py, or give --package")
    if version not in versions:
        sys.exit(
            f"This minecraft-data has no Bedrock {version}; its newest are {', '.join(list(versions)[-4:])}"
        )
    protocol = data / versions[version]["protocol"] / "protocol.json"
    return dict(json.loads(protocol.read_text("utf-8"))["types"])


def packet_names(types: dict[str, Any]) -> dict[int, str]:
    mapper = types["mcpe_packet"][1][0]["type"][1]["mappings"]
    return {int(number, 0): f"packet_{name}" for number, name in mapper.items()}


def reached(types: dict[str, Any], name: str) -> set[str]:
    """A type, and every named type that it is built from."""
    found, waiting = set(), [name]
    while waiting:
        if (name := waiting.pop()) in types and name not in found:
            found.add(name)
            waiting += _mentions(types[name])
    return found


def _mentions(node: Any) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    elif isinstance(node, list):
        for item in node:
            yield from _mentions(item)
    elif isinstance(node, dict):
        for key, value in node.items():
            if key not in ("name", "compareTo", "mappings", "flags"):
                yield from _mentions(value)


def lines(definition: Any) -> list[str]:
    """One line per field or enum entry, without the brackets that close it and its parents."""
    parts = re.split(r'(?=\{"name": )|(?<=, )(?="\d+": )', json.dumps(definition))
    return [part.removeprefix("{").rstrip("]}, ") for part in parts]


def report(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    old_names, new_names = packet_names(old), packet_names(new)
    for layout in declared():
        before, after = old_names.get(layout.ID, ""), new_names.get(layout.ID, "")
        names = reached(old, before) | reached(new, after)
        changed = sorted(name for name in names if old.get(name) != new.get(name))
        if changed:
            yield f"{layout.__name__} ({layout.ID}), in {layout.__module__.replace('.', '/')}.py"
        for name in changed:
            yield f"  {name}"
            was, now = (lines(types[name]) if name in types else [] for types in (old, new))
            yield from (f"    {line}" for line in difflib.ndiff(was, now) if line[0] in "+-")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("--package", type=Path, default=INSTALLED, help="the folder of npm's minecraft-data")
    arguments = parser.parse_args()
    found = list(report(load(arguments.package, arguments.old), load(arguments.package, arguments.new)))
    print("\n".join(found) or "None of our packets differ.")


if __name__ == "__main__":
    main()
