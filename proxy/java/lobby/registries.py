"""What a client must be told before it can play.

A retail client drops the connection if a registry that it needs is empty, or if an entry refers to a tag that
never came. So, like the game's own server, we name every entry of every registry and send every tag, and the
client takes the entries' contents from its own `minecraft:core` pack.
"""

from collections.abc import Sequence
from functools import cache

from proxy.java.packets.base import Packet
from proxy.java.packets.configuration import (
    Brand,
    EnabledFeatures,
    FinishConfiguration,
    KnownPacks,
    RegistryData,
    UpdateTags,
)
from proxy.java.versions import KNOWN, tables

WORLD = "minecraft:overworld"
BOTTOM, HEIGHT = -64, 384

_FIRST_NUMBERED_BY_YEAR = 775
_HOTFIXES = 9

# Bots and protocol translators have no pack. They need only the world's height and a biome.
_WITHOUT_PACK = {
    "dimension_type": {"min_y": BOTTOM, "height": HEIGHT, "logical_height": HEIGHT, "has_skylight": True},
    "worldgen/biome": {
        "has_precipitation": False,
        "temperature": 0.5,
        "downfall": 0.5,
        "effects": {"water_color": 0x4080E0},
    },
}


@cache
def greeting(version: int) -> Sequence[bytes]:
    releases = list(KNOWN[version])
    if version >= _FIRST_NUMBERED_BY_YEAR:  # a later hotfix may keep the protocol, but renames the pack
        releases[1:] = (f"{releases[0]}.{number}" for number in range(1, _HOTFIXES + 1))
    packets = (
        Brand(brand="uno-proxy"),
        EnabledFeatures(features=["minecraft:vanilla"]),
        KnownPacks(packs=[("minecraft", "core", release) for release in releases]),
    )
    return [packet.encode(version) for packet in packets]


@cache
def registries(version: int, has_pack: bool) -> Sequence[bytes]:
    """All that follows the client's choice of packs."""
    ids = tables(version)
    packets: list[Packet] = [
        RegistryData(
            registry=f"minecraft:{registry}",
            entries=[(f"minecraft:{name}", None if has_pack else _WITHOUT_PACK[registry]) for name in names],
        )
        for registry, names in ids.registries.items()
        if has_pack or registry in _WITHOUT_PACK
    ]
    tags = [
        (f"minecraft:{registry}", [(f"minecraft:{tag}", members) for tag, members in found.items()])
        for registry, found in ids.tags.items()
        if has_pack or registry not in ids.registries
    ]
    packets += UpdateTags(registries=tags), FinishConfiguration()
    return [packet.encode(version) for packet in packets]
