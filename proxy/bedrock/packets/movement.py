"""A short cut past `PlayerAuthInput.decode`, for the ticks on which a player only moves.

That is nearly all of them, and decoding each took a tenth of the CPU at busy tables. The patterns repeat the
layout, so a test holds them against it at every known protocol.
"""

import re
from collections.abc import Iterable
from struct import Struct

from proxy.bedrock.packets.input import PlayerAuthInput
from proxy.wire import varint

_HEADER = varint(PlayerAuthInput.ID)
_POSITION = Struct("<8x3f12x")
"""Between the pitch and yaw, and the move vector and head's yaw."""
_FLAGS_AT = len(_HEADER) + _POSITION.size


def _rest(absent: bytes) -> re.Pattern[bytes]:
    """Three modes, a rotation, the tick and the velocity; none of the five optional fields; three vectors."""
    return re.compile(rb"[\0-\x7f]{3}.{8}[\x80-\xff]{0,8}[\0-\x7f].{12}(?:%b){5}.{28}" % absent, re.DOTALL)


class Movement:
    def __init__(self, version: int, other_than: Iterable[int]) -> None:
        """A tick with one of these flags is not mere movement."""
        marked = version < 2193
        self._mark = b"\x01" if marked else b""
        self._rest = _rest(self._mark + rb"\0")
        self._harmless = bytes(flag << 1 for flag in set(range(64)).difference(other_than))

    def position(self, packet: bytes) -> tuple[float, float, float] | None:
        """None if the packet has to be decoded: it holds more than movement, or is unusual or malformed."""
        start = _FLAGS_AT + len(self._mark) + 1
        if len(packet) < start or not (
            packet.startswith(_HEADER) and packet.startswith(self._mark, _FLAGS_AT)
        ):
            return None
        count = packet[start - 1]
        end = start + count
        if count > 0x7F or packet[start:end].strip(self._harmless) or not self._rest.fullmatch(packet, end):
            return None
        return _POSITION.unpack_from(packet, len(_HEADER))
