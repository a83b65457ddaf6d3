"""Batches: runs of length-prefixed packets, and their compression.

A packet is `bytes` that begin with its header, a varint of the id (10 bits) and two sub-client numbers.
"""

import zlib
from collections.abc import Container, Iterable
from enum import IntEnum

import cramjam

from proxy.wire import WireError

ID_MASK = 0x3FF


class Compression(IntEnum):
    """The values are the first byte of a frame."""

    DEFLATE = 0x00
    SNAPPY = 0x01
    NONE = 0xFF


class Batch:
    """Packets that travel together, and the compressed frame that they arrived in, if they did."""

    __slots__ = ("body", "frame")

    def __init__(self, body: bytes, frame: bytes | None = None) -> None:
        self.body = body
        self.frame = frame

    @classmethod
    def of(cls, packets: Iterable[bytes]) -> "Batch":
        body = bytearray()
        for packet in packets:
            size = len(packet)
            while size > 0x7F:
                body.append(size & 0x7F | 0x80)
                size >>= 7
            body.append(size)
            body += packet
        return cls(bytes(body))

    def packets(self, limit: int | None = None) -> list[bytes]:
        body = self.body
        packets: list[bytes] = []
        at, end = 0, len(body)
        while at < end:
            size = body[at]
            at += 1
            if size > 0x7F:
                size, at = _varint(body, at - 1)
            if not 0 < size <= end - at:
                raise WireError(f"a packet claims {size} bytes, and its batch has {end - at} left")
            if len(packets) == limit:
                raise WireError(f"more than {limit} packets in a batch")
            packets.append(body[at : at + size])
            at += size
        return packets

    def holds(self, ids: Container[int]) -> bool:
        """Whether any packet has one of these ids. Copies nothing: most batches stop here."""
        body = self.body
        at, end = 0, len(body)
        try:
            while at < end:
                size = body[at]
                at += 1
                if size > 0x7F:
                    size, at = _varint(body, at - 1)
                header = body[at]
                if (header if header < 0x80 else header & 0x7F | (body[at + 1] & 7) << 7) in ids:
                    return True
                at += size
        except IndexError:
            at = end + 1
        if at > end:
            raise WireError("a packet runs past the end of its batch")
        return False


def packet_id(packet: bytes) -> int:
    return _varint(packet, 0)[0] & ID_MASK


def decompress(frame: bytes, limit: int) -> bytes:
    """The body of a frame, refused as soon as it is known to exceed `limit` bytes."""
    if not frame:
        raise WireError("an empty batch")
    kind = frame[0]
    try:
        if kind == 0xFF:
            body = frame[1:]
        elif kind == 0x00:
            # A stream that was flushed but never finished is accepted, as the game accepts it.
            body = zlib.decompressobj(-zlib.MAX_WBITS).decompress(frame[1:], limit + 1)
        elif kind == 0x01:
            if _varint(frame, 1)[0] > limit:
                raise WireError(f"a batch inflates to more than {limit} bytes")
            body = bytes(cramjam.snappy.decompress_raw(frame[1:]))
        else:
            raise WireError(f"unknown compression {kind}")
    except (zlib.error, cramjam.DecompressionError) as error:
        raise WireError(f"a batch does not inflate: {error}") from None
    if len(body) > limit:
        raise WireError(f"a batch inflates to more than {limit} bytes")
    return body


def compress(body: bytes, compression: Compression) -> bytes:
    if compression is Compression.DEFLATE:
        return b"\x00" + zlib.compress(body, 1, -zlib.MAX_WBITS)
    if compression is Compression.SNAPPY:
        return b"\x01" + bytes(cramjam.snappy.compress_raw(body))
    return b"\xff" + body


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for count, byte in enumerate(data[at : at + 5]):
        value |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return value, at + count + 1
    raise WireError("a varint is cut short or too long")
