"""Write proxy/bedrock/lobby/registries.xz from the packages that the test peers pin.

Install the peers first (`scripts/test` does), then run `python -m scripts.bedrock_registries`.
"""

import json
import lzma
import subprocess
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from proxy.bedrock.lobby.registries import FILE, FORMAT, Registries
from proxy.bedrock.packets.registries import (
    BLOCK_DEFINITIONS,
    AvailableActorIdentifiers,
    Biome,
    BiomeDefinitionList,
    ItemRegistry,
    ItemType,
)
from proxy.bedrock.versions import KNOWN
from proxy.wire import nbt

ROOT = Path(__file__).resolve().parents[1]
MINECRAFT_DATA = ROOT / "tests/peers/node_modules/minecraft-data/minecraft-data/data"
GO_PEERS = ROOT / "tests/peers/go"

BIOME_SINCE = {"dappled_forest": 2193}
"""Dragonfly describes one release, so an older client must be spared the biomes that came after its own."""
ITEM_VERSIONS = ("legacy", "data_driven", "none")
TAGS: dict[str, tuple[int, Any]] = {
    "end": (nbt.END, None),
    "byte": (nbt.BYTE, nbt.Byte),
    "short": (nbt.SHORT, nbt.Short),
    "int": (nbt.INT, int),
    "float": (nbt.FLOAT, float),
    "string": (nbt.STRING, str),
    "list": (nbt.LIST, lambda value: nbt.List(TAGS[value["type"]][0], _elements(**value))),
    "compound": (nbt.COMPOUND, lambda value: {name: _tag(entry) for name, entry in value.items()}),
}
"""minecraft-data's names for NBT tags, with each one's number and how to read its JSON."""


def _tag(entry: dict[str, Any]) -> Any:
    return TAGS[entry["type"]][1](entry["value"])


def _elements(type: str, value: Sequence[Any]) -> list[Any]:
    return [TAGS[type][1](element) for element in value]


def minecraft_data(protocol: int, table: str) -> Any:
    def load(path: str) -> Any:
        return json.loads((MINECRAFT_DATA / path).read_bytes())

    folders = load("dataPaths.json")["bedrock"]
    release = next(
        entry["minecraftVersion"]
        for entry in load("bedrock/common/protocolVersions.json")
        if entry["version"] == protocol and entry["minecraftVersion"] in folders
    )
    return load(f"{folders[release][table]}/{table}.json")


def go(*arguments: str) -> str:
    return subprocess.check_output(["go", *arguments], cwd=GO_PEERS, text=True).strip()


def item_registry(items: Sequence[dict[str, Any]]) -> ItemRegistry:
    return ItemRegistry(
        items=[
            ItemType(
                name=f"minecraft:{item['name']}",
                id=item["id"],
                component_based=item["componentBased"],
                version=ITEM_VERSIONS.index(item["version"]),
                components=_tag(item["nbt"]),
            )
            for item in items
        ]
    )


def biome_list(biomes: Sequence[dict[str, Any]]) -> BiomeDefinitionList:
    strings = [biome["name"] for biome in biomes] + [tag for biome in biomes for tag in biome["tags"]]
    index = {text: number for number, text in enumerate(dict.fromkeys(strings))}
    return BiomeDefinitionList(
        biomes=[
            Biome(
                **biome | {"id": -1, "name": index[biome["name"]], "tags": [index[t] for t in biome["tags"]]}
            )
            for biome in biomes
        ],
        strings=list(index),
    )


def generate() -> dict[str, Any]:
    dragonfly = json.loads(go("run", "./cmd/registries"))
    source = Path(go("list", "-m", "-f", "{{.Dir}}", "github.com/df-mc/dragonfly"))
    definitions = nbt.loads((source / "server/world/data_driven_blocks.nbt").read_bytes(), nbt.DISK)["blocks"]
    vanilla = sorted(name for name in dragonfly["actors"] if name.startswith("minecraft:"))
    actors = AvailableActorIdentifiers(identifiers={"idlist": [{"id": name} for name in vanilla]})
    stored: dict[str, Any] = {"format": FORMAT}
    for protocol in KNOWN:
        known = {f"minecraft:{block['name']}" for block in minecraft_data(protocol, "blocks")}
        blocks = [(block["name"], block["components"]) for block in definitions if block["name"] in known]
        biomes = [biome for biome in dragonfly["biomes"] if BIOME_SINCE.get(biome["name"], 0) <= protocol]
        stored[str(protocol)] = asdict(
            Registries(
                items=item_registry(minecraft_data(protocol, "items")).encode(protocol),
                biomes=biome_list(biomes).encode(protocol),
                actors=actors.encode(protocol),
                blocks=nbt.dumps(blocks, BLOCK_DEFINITIONS),
            )
        )
    return stored


if __name__ == "__main__":
    target = ROOT / "proxy/bedrock/lobby" / FILE
    target.write_bytes(lzma.compress(nbt.dumps(generate(), nbt.DISK), preset=6 | lzma.PRESET_EXTREME))
    print(f"wrote {target.relative_to(ROOT)}: {target.stat().st_size} bytes")
