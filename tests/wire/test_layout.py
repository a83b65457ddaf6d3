import uuid
from collections.abc import Sequence
from typing import Annotated

import pytest

from proxy.bedrock.packets.base import Packet, header
from proxy.wire import Reader, WireError, Writer, codecs
from proxy.wire.codecs import STRING, U8, U16, array, by_version
from proxy.wire.layout import Before, Layout, Since, When


class Entry(Layout):
    size: Annotated[int, by_version({0: U8, 2: U16})]


class Example(Packet):
    ID = 300
    kind: Annotated[int, U8]
    source: Annotated[str, STRING, When(lambda packet: packet.kind == 1)] = ""
    old: Annotated[int, U8, Before(2)] = 7
    new: Annotated[int, U8, Since(2)] = 9
    entries: Annotated[Sequence[Entry], array(Entry.codec(), limit=2)]


@pytest.mark.parametrize(
    ("version", "packet", "data"),
    [
        (1, Example(kind=1, source="a", old=5, entries=[Entry(size=3)]), "ac02 01 0161 05 01 03"),
        (2, Example(kind=0, new=6, entries=[Entry(size=3)]), "ac02 00 06 01 0300"),
    ],
)
def test_one_declaration_serves_each_version_both_ways(version, packet, data):
    assert packet.encode(version) == bytes.fromhex(data)
    assert Example.decode(bytes.fromhex(data), version) == packet
    assert header(bytes.fromhex(data)) == 300


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("ac02 00 06", "cut short"),
        ("ac02 00 06 00 00", "1 bytes left over"),
        ("ac02 00 06 03 000000000000", "a list of 3"),
        ("ac02 01 7f", "127 bytes expected"),
        ("ac0a 00 06 00", "packet 1324 came instead"),
        ("ffffffffff", "varint of more than 32 bits"),
    ],
)
def test_a_malformed_packet_is_named(data, message):
    with pytest.raises(WireError, match=f"bad Example: .*{message}"):
        Example.decode(bytes.fromhex(data), 2)


@pytest.mark.parametrize(
    ("codec", "value", "data"),
    [
        (codecs.VARINT, 2**32 - 1, "ffffffff0f"),
        (codecs.SIGNED_VARINT, -1, "ffffffff0f"),
        (codecs.ZIGZAG, -(2**31), "ffffffff0f"),
        (codecs.ZIGZAG64, 2**62, "80808080808080808001"),
        (codecs.UUID, uuid.UUID("00010203-0405-0607-0809-0a0b0c0d0e0f"), "07060504030201000f0e0d0c0b0a0908"),
        (codecs.optional(U8), None, "00"),
        (codecs.optional(U8), 0, "0100"),
    ],
)
def test_values(codec, value, data):
    writer = Writer()
    codec.write(writer, value)
    assert writer.getvalue().hex() == data
    assert codec.read(Reader(bytes.fromhex(data))) == value
