"""The settings file: any bytes are read or refused, and a sound file takes each edit or refuses it."""

import tempfile
from contextlib import suppress
from pathlib import Path

from config import ConfigError, SignPlace, edit
from config.load import default_bytes, from_bytes

_PLACE = SignPlace(x=1, y=2, z=3)


def check(data: bytes) -> None:
    try:
        name = next(iter(from_bytes(data, Path("uno.yml")).tables))
    except ConfigError as error:
        assert len(str(error).splitlines()) == len(error.problems) > 0
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "uno.yml")
        path.write_bytes(data)
        with suppress(ConfigError):
            edit.set_keys(path, name, {"cpu.difficulty": "hard", "cpu.count": None})
            edit.set_sign(path, name, "start", _PLACE)
            edit.create_table(path, "no")
            edit.delete_table(path, name)
        from_bytes(path.read_bytes(), path)


def seeds() -> list[bytes]:
    samples = (
        "tables:\n  a:\n    cpu_difficulty: Easy\n    signs:\n"
        "      join:\n      - x: 1\n        y: 2\n        z: 3\n",
        "cpu: &c {count: ４}\ntables: {a: {cpu: *c, signs: {start: {x: 1, y: 2, z: 4}}},"
        " 卓1: {<<: {cpu: *c}}}\n",
        "admins: [bedrock:1]\nbedrock: {upstream: '[::1]:5', advertise: a.b, treat-as: {2300: 2225}}\n"
        "java:\n",
        "---\ntext:\n  ja:\n    sign.join: |\n      a\ntables:\n  ? a\n  : game: {end-mode: all}\n...\n",
    )
    return [default_bytes(), samples[1].encode("utf-16"), *(sample.encode() for sample in samples)]
