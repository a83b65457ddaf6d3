"""What every Bedrock packet shares. A packet travels through the door as bytes, header included."""

from typing import ClassVar, Self

from proxy.wire import Reader, WireError, Writer
from proxy.wire.codecs import ZIGZAG, Codec, group
from proxy.wire.layout import Layout

ID_MASK = 0x3FF
"""The header's low ten bits. Above them are the split-screen sender and target, two bits each."""

BLOCK_POSITION: Codec[tuple[int, int, int]] = group(ZIGZAG, ZIGZAG, ZIGZAG)


def header(packet: bytes) -> int:
    """The packet's id if it belongs to the main player; more than ID_MASK if to a split-screen one."""
    if packet and packet[0] < 0x80:
        return packet[0]
    return Reader(packet).varint()


class Packet(Layout):
    ID: ClassVar[int]

    @classmethod
    def decode(cls, packet: bytes, version: int) -> Self:
        """Read a whole packet. A layout that needs only the first fields ends with a REST field."""
        reader = Reader(packet, version)
        try:
            found = reader.varint()
            if found != cls.ID:
                raise WireError(f"packet {found} came instead")
            self = cls.read(reader)
            reader.finish()
        except WireError as error:
            raise WireError(f"bad {cls.__name__}: {error}") from None
        return self

    def encode(self, version: int) -> bytes:
        writer = Writer(version)
        writer.varint(self.ID)
        self.write(writer)
        return writer.getvalue()
