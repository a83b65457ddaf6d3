"""The tables of game facts that a client expects around StartGame."""

from collections.abc import Sequence
from typing import Annotated, Any

from proxy.bedrock.packets.base import Packet
from proxy.wire import nbt
from proxy.wire.codecs import (
    BOOL,
    F32,
    I16,
    I32,
    STRING,
    U16,
    VARINT,
    ZIGZAG,
    array,
    group,
    optional,
    raw,
)
from proxy.wire.layout import Layout

BLOCK_DEFINITIONS = array(group(STRING, nbt.NETWORK))
"""StartGame's data-driven blocks: each one's name and components."""


class JigsawStructureData(Packet):
    """Without it before StartGame, a client disconnects with "missing structure data"."""

    ID = 313

    rules: Annotated[dict[str, Any], nbt.NETWORK]


class VoxelShapes(Packet):
    """The shapes by which custom blocks hide their neighbours' faces. Only the empty list is declared."""

    ID = 337

    shape_count: Annotated[int, VARINT] = 0
    name_count: Annotated[int, VARINT] = 0
    custom_count: Annotated[int, U16] = 0


class ItemType(Layout):
    name: Annotated[str, STRING]
    id: Annotated[int, I16]
    component_based: Annotated[bool, BOOL]
    version: Annotated[int, ZIGZAG]
    """0 for legacy components, 1 for data-driven ones, 2 for none."""
    components: Annotated[dict[str, Any], nbt.NETWORK]


class ItemRegistry(Packet):
    ID = 162

    items: Annotated[Sequence[ItemType], array(ItemType.codec())]


class Biome(Layout):
    name: Annotated[int, I16]
    """An index into the packet's strings, as each tag is."""
    id: Annotated[int, I16]
    """-1 for a biome that the client knows."""
    temperature: Annotated[float, F32]
    downfall: Annotated[float, F32]
    foliage_snow: Annotated[float, F32]
    depth: Annotated[float, F32]
    scale: Annotated[float, F32]
    water_color: Annotated[int, I32]
    rain: Annotated[bool, BOOL]
    tags: Annotated[Sequence[int] | None, optional(array(U16))]
    has_generation_rules: Annotated[bool, BOOL] = False
    """The rules themselves are not declared: they serve only clients that generate terrain."""


class BiomeDefinitionList(Packet):
    ID = 122

    biomes: Annotated[Sequence[Biome], array(Biome.codec())]
    strings: Annotated[Sequence[str], array(STRING)]


class AvailableActorIdentifiers(Packet):
    ID = 119

    identifiers: Annotated[dict[str, Any], nbt.NETWORK]


class CreativeContent(Packet):
    """Only the empty catalogue is declared."""

    ID = 145

    group_count: Annotated[int, VARINT] = 0
    item_count: Annotated[int, VARINT] = 0


class CraftingData(Packet):
    """Only the empty recipe book is declared."""

    ID = 52

    counts: Annotated[bytes, raw(11)] = bytes(11)
    """One for each kind of recipe."""
    replace: Annotated[bool, BOOL] = True
