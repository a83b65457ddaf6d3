"""Lengths and compression.

A *packet* is its id and fields. A *frame* is what follows a length on the wire: the packet itself or, once
compression is on, the packet's size and its deflated bytes (size 0: not deflated).
"""

import zlib
from collections.abc import Iterable

from proxy.wire import Reader, WireError, varint

OFF = -1
"""The threshold that stands for no compression."""

_HEAD_BYTES = 16
"""Enough of a packet for its id and a chunk's position."""


class Splitter:
    """Cuts a byte stream into frames."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next(self) -> bytes | None:
        """The next frame, if all of it has come. Empty ones are skipped, as Velocity skips them."""
        buffer = self._buffer
        start = size = shift = 0
        while size == 0 or shift:
            if not shift:
                del buffer[:start]
                start = 0
            if start == len(buffer):
                return None
            byte = buffer[start]
            start += 1
            size |= (byte & 0x7F) << shift
            shift = shift + 7 if byte & 0x80 else 0
            if shift == 21:
                raise WireError("a frame's length has more than three bytes")
        if size > self.limit:
            raise WireError(f"a frame of {size} bytes, where the limit is {self.limit}")
        if len(buffer) < start + size:
            return None
        frame = bytes(buffer[start : start + size])
        del buffer[: start + size]
        return frame

    def drain(self) -> bytes:
        """All that was fed and not yet taken."""
        rest = bytes(self._buffer)
        self._buffer.clear()
        return rest


def join(frames: Iterable[bytes]) -> bytes:
    return b"".join([varint(len(frame)) + frame for frame in frames])


def pack(packet: bytes, threshold: int) -> bytes:
    if threshold < 0:
        return packet
    if len(packet) < threshold:
        return b"\0" + packet
    return varint(len(packet)) + zlib.compress(packet)


def unpack(frame: bytes, threshold: int, limit: int) -> bytes:
    if threshold < 0:
        return frame
    if frame[0] == 0:
        return frame[1:]
    size, deflated = _deflated(frame, limit)
    packet, whole = _inflate(deflated, size + 1)
    if len(packet) != size or not whole:
        raise WireError(f"a packet does not inflate to the {size} bytes that it claims")
    return packet


def peek(frame: bytes, threshold: int, limit: int) -> tuple[bytes, int]:
    """At least the first few bytes of the packet, and its whole size, without inflating the rest."""
    if threshold < 0:
        return frame, len(frame)
    if frame[0] == 0:
        return frame[1 : 1 + _HEAD_BYTES], len(frame) - 1
    size, deflated = _deflated(frame, limit)
    return _inflate(deflated, _HEAD_BYTES)[0], size


def _deflated(frame: bytes, limit: int) -> tuple[int, memoryview]:
    reader = Reader(frame)
    size = reader.varint()
    if size > limit:
        raise WireError(f"a packet of {size} bytes, where the limit is {limit}")
    return size, memoryview(frame)[reader.position :]


def _inflate(deflated: memoryview, most: int) -> tuple[bytes, bool]:
    inflater = zlib.decompressobj()
    try:
        return inflater.decompress(deflated, most), inflater.eof
    except zlib.error as error:
        raise WireError(f"a packet does not inflate: {error}") from None
