import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proxy.java import frames, limits
from proxy.wire import WireError, varint


@given(
    st.lists(st.binary(min_size=1, max_size=400)), st.sampled_from([frames.OFF, 0, 64]), st.integers(1, 50)
)
def test_packets_survive_any_cut_of_the_stream(packets, threshold, step):
    stream = frames.join(frames.pack(packet, threshold) for packet in packets)
    splitter, got = frames.Splitter(limits.FRAME_BYTES), []
    for start in range(0, len(stream), step):
        splitter.feed(stream[start : start + step])
        got += iter(splitter.next, None)
    assert [frames.unpack(frame, threshold, 400) for frame in got] == packets
    assert [frames.peek(frame, threshold, 400) for frame in got] == [(p[:16], len(p)) for p in packets]


def test_minestoms_padded_lengths_are_read():
    splitter = frames.Splitter(100)
    splitter.feed(b"\x85\x80\0" + b"\x80\x80\0" + b"hi")
    frame = splitter.next()
    assert frames.unpack(frame, 256, 100) == b"hi" and frames.peek(frame, 256, 100) == (b"hi", 2)


@pytest.mark.parametrize("start", [b"\0", b"\x80\x80\x80", varint(101)], ids=["empty", "endless", "long"])
def test_a_bad_length_is_refused_before_its_frame_comes(start):
    splitter = frames.Splitter(100)
    splitter.feed(start)
    with pytest.raises(WireError):
        splitter.next()


@pytest.mark.parametrize(
    "frame",
    [
        varint(limits.SERVER_PACKET_BYTES + 1) + zlib.compress(b"x"),
        varint(10) + zlib.compress(bytes(1 << 24)),
        varint(10) + zlib.compress(b"short"),
        varint(5) + zlib.compress(b"short")[:-2],
        varint(10) + b"not deflate",
    ],
    ids=["claims too much", "bomb", "short", "cut", "garbage"],
)
def test_a_frame_must_inflate_to_what_it_claims(frame):
    with pytest.raises(WireError):
        frames.unpack(frame, 0, limits.SERVER_PACKET_BYTES)
