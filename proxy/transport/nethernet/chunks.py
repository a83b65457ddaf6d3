"""The SCTP packet, and the two chunks that nearly every packet holds (RFC 9260, section 3)."""

from collections.abc import Collection
from struct import Struct

from google_crc32c import value as crc32c

MASK = 0xFFFFFFFF
DATA = 0
SACK = 3

PACKET_HEADER = 12
ROOM = 1189 - PACKET_HEADER
"""For chunks, in a packet that fits the smallest IPv6 MTU with its DTLS and UDP headers."""
HEAD = Struct("!BBHLLL")
"""Kind, flags, length and TSN. Then for data, stream with sequence number, and payload protocol; for a SACK,
the window, and the number of gaps with the number of duplicates."""

_PORTS_AND_TAG = Struct("!HHL")
_GAP = Struct("!HH")
_NO_CHECKSUM = bytes(4)
_MAX_GAPS = 128


def packet(source_port: int, target_port: int, tag: int, body: bytes) -> bytes:
    header = _PORTS_AND_TAG.pack(source_port, target_port, tag)
    checksum: int = crc32c(header + _NO_CHECKSUM + body)
    return header + checksum.to_bytes(4, "little") + body


def is_intact(data: bytes, tag: int) -> bool:
    checksum: int = crc32c(data[:8] + _NO_CHECKSUM + data[PACKET_HEADER:])
    return data[4:PACKET_HEADER] == tag.to_bytes(4) + checksum.to_bytes(4, "little")


def bundle(source_port: int, target_port: int, tag: int, chunks: list[bytes]) -> list[bytes]:
    packets = []
    body = b""
    for chunk in chunks:
        if len(body) + len(chunk) > ROOM:
            packets.append(packet(source_port, target_port, tag, body))
            body = b""
        body += chunk
    packets.append(packet(source_port, target_port, tag, body))
    return packets


def data(flags: int, tsn: int, stream_and_sequence: int, protocol: int, payload: bytes) -> bytes:
    size = len(payload)
    return (
        HEAD.pack(DATA, flags, HEAD.size + size, tsn, stream_and_sequence, protocol)
        + payload
        + bytes(-size % 4)
    )


def sack(last_in_order: int, window: int, misordered: Collection[int]) -> bytes:
    gaps: list[list[int]] = []
    for offset in sorted([tsn - last_in_order & MASK for tsn in misordered]) if misordered else ():
        if gaps and gaps[-1][1] == offset - 1:
            gaps[-1][1] = offset
        elif len(gaps) < _MAX_GAPS:
            gaps.append([offset, offset])
    chunk = HEAD.pack(SACK, 0, HEAD.size + _GAP.size * len(gaps), last_in_order, window, len(gaps) << 16)
    for gap in gaps:
        chunk += _GAP.pack(*gap)
    return chunk
