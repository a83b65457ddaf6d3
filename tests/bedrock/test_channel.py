import asyncio
import os
import zlib

import pytest

from proxy.bedrock import limits
from proxy.bedrock.batch import Batch, Compression, compress, decompress
from proxy.bedrock.channel import Channel, Closed, compression_of
from proxy.bedrock.cipher import Cipher
from proxy.bedrock.packets.login import NetworkSettings
from proxy.wire import WireError
from tests.bedrock.fakes import MemoryLink, in_loop, until

LARGE = b"\x3a" + bytes(limits.INLINE_INFLATE_BYTES)


def frame(*packets):
    return compress(Batch.of(packets).body, Compression.DEFLATE)


def open_channel(compression=Compression.DEFLATE, to_player=True):
    link = MemoryLink()
    channel = Channel(link, to_player=to_player)
    channel.compression = compression
    return link, channel


def streamed(channel):
    events = []
    channel.stream(lambda batch: events.append(batch.packets()), events.append)
    return events


@pytest.mark.parametrize("ours", Compression)
@pytest.mark.parametrize("theirs", Compression)
def test_a_frame_goes_on_as_it_came_only_if_the_peer_can_read_it(ours, theirs):
    body = Batch.of([b"\x09" + b"words " * 200]).body
    original = (
        b"\x00" + zlib.compress(body, 9, -15) if theirs is Compression.DEFLATE else compress(body, theirs)
    )
    link, channel = open_channel(ours)
    channel.send(Batch(body, original))
    (sent,) = link.sent
    assert decompress(sent, 9999) == body
    if theirs in (ours, Compression.NONE):
        assert sent is original
    else:
        assert sent[0] == ours


def test_a_threshold_of_zero_means_no_compression():
    assert compression_of(NetworkSettings(threshold=0, algorithm=0)) is Compression.NONE
    assert compression_of(NetworkSettings(threshold=1, algorithm=1)) is Compression.SNAPPY
    with pytest.raises(WireError):
        compression_of(NetworkSettings(threshold=1, algorithm=2))


@in_loop
async def test_messages_are_decoded_under_the_framing_in_force_when_they_are_pulled():
    link, channel = open_channel(None)
    key = os.urandom(32)
    link.arrive(Batch.of([b"\x01a"]).body)
    link.arrive(frame(b"\x01b"))
    link.arrive(Cipher(key).seal(frame(b"\x01c")))
    link.lose("gone")
    assert await channel.receive() == b"\x01a"
    channel.compression = Compression.DEFLATE
    assert await channel.receive() == b"\x01b"
    channel.encrypt(key)
    assert await channel.receive() == b"\x01c"
    with pytest.raises(Closed, match="gone"):
        await channel.receive()


@in_loop
async def test_streaming_loses_nothing_that_the_login_left():
    link, channel = open_channel()
    link.arrive(frame(b"\x01a", b"\x01b"))
    link.arrive(frame(b"\x01c"))
    link.lose("gone")
    await channel.receive()
    assert streamed(channel) == [[b"\x01b"], [b"\x01c"], "gone"]


@in_loop
async def test_a_large_batch_leaves_the_loop_and_keeps_its_place():
    link, channel = open_channel()
    events = streamed(channel)
    link.arrive(frame(LARGE))
    link.arrive(frame(b"\x01a"))
    link.arrive(frame(LARGE))
    link.lose("gone")
    assert events == []
    await until(lambda: "gone" in events)
    assert events[:4] == [[LARGE], [b"\x01a"], [LARGE], "gone"]


@pytest.mark.parametrize("closing", [False, True])
@in_loop
async def test_a_large_batch_is_compressed_off_the_loop_and_nothing_overtakes_it(closing):
    link, channel = open_channel()
    packets = [LARGE, b"\x01a", LARGE, b"\x05bye"]
    for packet in packets:
        channel.write(packet)
    await asyncio.sleep(0)
    assert link.sent == []
    if closing:
        channel.close()
    await until(lambda: len(link.sent) >= len(packets))
    assert [Batch(decompress(sent, 1 << 22)).packets() for sent in link.sent] == [[each] for each in packets]


@pytest.mark.parametrize("size", [1000, limits.INLINE_COMPRESS_BYTES])
@in_loop
async def test_a_batch_too_large_for_the_link_is_divided_and_such_a_packet_ends_it(size, monkeypatch):
    monkeypatch.setattr(MemoryLink, "largest", 2 * size + 200)
    link, channel = open_channel()
    events = streamed(channel)
    packets = [b"\x3a" + os.urandom(size) for _ in range(7)]

    channel.send(Batch(Batch.of(packets).body, frame(*packets)))
    channel.write(b"".join(packets))
    await until(lambda: events)

    assert max(map(len, link.sent)) <= link.largest
    assert [each for sent in link.sent for each in Batch(decompress(sent, 1 << 22)).packets()] == packets
    assert "too large for the connection" in events[0]


@in_loop
async def test_a_pause_outlasts_a_large_batch():
    link, channel = open_channel()
    events = streamed(channel)
    link.arrive(frame(LARGE))
    link.arrive(frame(b"\x01a"))
    channel.pause()
    await until(lambda: events)
    assert events == [[LARGE]]
    channel.resume()
    assert events == [[LARGE], [b"\x01a"]]


@pytest.mark.parametrize(
    ("to_player", "limit"), [(True, limits.CLIENT_BATCH_BYTES), (False, limits.SERVER_BATCH_BYTES)]
)
@in_loop
async def test_a_batch_past_the_limit_ends_the_stream(to_player, limit):
    link, channel = open_channel(to_player=to_player)
    events = streamed(channel)
    link.arrive(frame(bytes(limit)))
    link.arrive(frame(b"\x01a"))
    await until(lambda: events)
    assert set(events) == {f"malformed data: a batch inflates to more than {limit} bytes"}


@pytest.mark.parametrize("fault", ["flipped", "replayed", "short"])
@in_loop
async def test_a_tampered_batch_ends_the_stream(fault):
    link, channel = open_channel()
    key = os.urandom(32)
    channel.encrypt(key)
    events, cipher = streamed(channel), Cipher(key)
    first, second = cipher.seal(frame(b"\x01a")), cipher.seal(frame(b"\x01b"))
    link.arrive(first)
    link.arrive({"flipped": bytes([second[0] ^ 1]) + second[1:], "replayed": first, "short": b"x"}[fault])
    assert events == [[b"\x01a"], "malformed data: a batch was not encrypted with the agreed key"]
