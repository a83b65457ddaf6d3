"""The game's own tables, ready to send. NOTICE says how the file is made, and from what."""

import lzma
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from proxy.bedrock.versions import KNOWN
from proxy.wire import nbt

FILE = "registries.xz"
"""One NBT compound: `format`, and for each protocol number the fields of `Registries`."""
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Registries:
    items: bytes
    """A whole ItemRegistry packet."""
    biomes: bytes
    """A whole BiomeDefinitionList packet."""
    actors: bytes
    """A whole AvailableActorIdentifiers packet."""
    blocks: bytes
    """StartGame's list of data-driven blocks."""


@cache
def registries(layout: int) -> Registries:
    """No package has a preview's tables, so it gets those of the release before it."""
    stored = nbt.loads(lzma.decompress(files(__package__).joinpath(FILE).read_bytes()), nbt.DISK)
    if stored["format"] != FORMAT:
        raise RuntimeError(f"{FILE} has format {stored['format']}, not {FORMAT}: generate it again")
    release = max(protocol for protocol in KNOWN if protocol <= layout)
    return Registries(**stored[str(release)])
