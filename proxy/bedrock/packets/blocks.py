"""Block entities, of which we need signs."""

from collections.abc import Sequence
from typing import Annotated

from proxy.bedrock.packets.base import BLOCK_POSITION, Packet
from proxy.wire import nbt
from proxy.wire.codecs import BOOL, REST

_BLACK = -0x1000000


class BlockActorData(Packet):
    """From the client, an edit. From the server, it is ignored where the client has no block entity."""

    ID = 56

    position: Annotated[tuple[int, int, int], BLOCK_POSITION]
    data: Annotated[bytes, REST]
    """Network NBT."""


class OpenSign(Packet):
    ID = 303

    position: Annotated[tuple[int, int, int], BLOCK_POSITION]
    front: Annotated[bool, BOOL] = True


def sign_data(position: tuple[int, int, int], lines: Sequence[str], *, waxed: bool = True) -> bytes:
    """The NBT of a sign that reads the same from both sides."""
    side = {
        "Text": "\n".join(lines),
        "TextOwner": "",
        "SignTextColor": _BLACK,
        "IgnoreLighting": False,
        "HideGlowOutline": False,
        "PersistFormatting": True,
    }
    x, y, z = position
    tag = {"id": "Sign", "x": x, "y": y, "z": z, "IsWaxed": waxed, "FrontText": side, "BackText": side}
    return nbt.dumps(tag, nbt.NETWORK)
