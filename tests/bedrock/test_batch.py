import tracemalloc
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proxy.bedrock.batch import Batch, Compression, TooLarge, compress, decompress
from proxy.wire import WireError, varint

PACKETS = st.lists(st.tuples(st.integers(0, 0x3FFF), st.binary(max_size=300)), max_size=20)


@given(PACKETS, st.sampled_from(Compression))
def test_packets_survive_each_compression(parts, compression):
    packets = [varint(header) + body for header, body in parts]
    batch = Batch(decompress(compress(Batch.of(packets).body, compression), 1 << 20))
    assert batch.packets() == packets
    assert batch.headers() == [header for header, _ in parts]


def test_a_padded_header_cannot_hide_a_packet():
    assert Batch.of([b"\xcd\x00", b"\xcd\x80\x80\x00"]).headers() == [77, 77]


@pytest.mark.parametrize("body", [b"\x00", b"\x00\x01\x01", b"\x05ab", b"\x80", b"\x01", b"\xff" * 6])
@pytest.mark.parametrize("walk", [Batch.headers, Batch.packets])
def test_a_broken_run_is_refused(body, walk):
    with pytest.raises(WireError):
        walk(Batch(body))


@pytest.mark.parametrize("walk", [Batch.headers, Batch.packets])
def test_the_packet_limit_is_exact(walk):
    assert len(walk(Batch.of([b"\x09"] * 5), 5)) == 5
    with pytest.raises(WireError, match="more than 5"):
        walk(Batch.of([b"\x09"] * 6), 5)


@pytest.mark.parametrize("compression", Compression)
def test_the_size_limit_is_exact(compression):
    frame = compress(bytes(1000), compression)
    assert decompress(frame, 1000) == bytes(1000)
    with pytest.raises(TooLarge):
        decompress(frame, 999)


@pytest.mark.parametrize("compression", [Compression.DEFLATE, Compression.SNAPPY])
def test_a_bomb_is_refused_without_being_inflated(compression):
    frame = compress(bytes(64 << 20), compression)
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge):
            decompress(frame, 1 << 20)
        assert tracemalloc.get_traced_memory()[1] < 8 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("frame", [b"", b"\x02abc", b"\x00\xff\xff\xff", b"\x01", b"\x01\x05\xff"])
def test_a_broken_frame_is_refused(frame):
    with pytest.raises(WireError):
        decompress(frame, 1000)


def test_a_flushed_but_unfinished_stream_is_read():
    deflater = zlib.compressobj(wbits=-15)
    frame = b"\x00" + deflater.compress(b"\x01\x04") + deflater.flush(zlib.Z_SYNC_FLUSH)
    assert decompress(frame, 100) == b"\x01\x04"
