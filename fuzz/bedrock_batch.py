"""A Bedrock frame: its compression, and the two ways of walking its packets, which must agree."""

from proxy.bedrock.batch import Batch, Compression, compress, decompress
from proxy.bedrock.packets.base import header
from proxy.wire import WireError

_BYTES = 1 << 16
_PACKETS = 64


def check(data: bytes) -> None:
    try:
        batch = Batch(decompress(data, _BYTES))
    except WireError:
        return
    assert len(batch.body) <= _BYTES
    try:
        packets = batch.packets(_PACKETS)
        expected = [header(packet) for packet in packets]
    except WireError:
        expected = None
    try:
        headers = batch.headers(_PACKETS)
    except WireError:
        headers = None
    # If they could differ, a packet could slip past the filters.
    assert headers == expected
    if expected is not None:
        assert Batch.of(packets).packets() == packets


def seeds() -> list[bytes]:
    runs = [
        [b"\x04"],
        [b"\x90\x01" + bytes(100), b"\x09hello"],
        [b"\x3a" + b"chunk" * 4000, b"\xde\x28guest", b"\xcd\x80\x00overlong"],
        [b"\x01"] * _PACKETS,
    ]
    return [compress(Batch.of(run).body, compression) for run in runs for compression in Compression]
