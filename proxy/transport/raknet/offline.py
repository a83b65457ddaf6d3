"""The messages that travel outside a connection. Each reader raises WireError."""

import ipaddress
import struct
from dataclasses import dataclass

from proxy.transport.link import Address
from proxy.wire import WireError

PROTOCOL = 11
MAGIC = bytes.fromhex("00ffff00fefefefefdfdfdfd12345678")
UDP_OVERHEAD = 28
"""RakNet's MTU counts the IPv4 and UDP headers."""
MIN_MTU = 400
MAX_MTU = 1492

PING = 0x01
PING_IF_OPEN = 0x02
REQUEST_1 = 0x05
REPLY_1 = 0x06
REQUEST_2 = 0x07
REPLY_2 = 0x08
ALREADY_CONNECTED = 0x12
FULL = 0x14
BANNED = 0x17
INCOMPATIBLE = 0x19
TOO_SOON = 0x1A
PONG = 0x1C

_WINDOWS_AF_INET6 = 23


def write_address(address: Address) -> bytes:
    ip = ipaddress.ip_address(address[0])
    if ip.version == 4:
        return struct.pack(">BIH", 4, int(ip) ^ 0xFFFFFFFF, address[1])
    return struct.pack("<BH", 6, _WINDOWS_AF_INET6) + struct.pack(">H4x16s4x", address[1], ip.packed)


def skip_address(data: bytes, start: int) -> int:
    return start + (29 if data[start : start + 1] == b"\x06" else 7)


def _unpack(layout: str, data: bytes, start: int) -> tuple[int, ...]:
    try:
        return struct.unpack_from(layout, data, start)
    except struct.error:
        raise WireError("a RakNet handshake message is cut short") from None


def _check_magic(data: bytes, start: int) -> None:
    if data[start : start + len(MAGIC)] != MAGIC:
        raise WireError("not a RakNet message")


def _usable(mtu: int) -> int:
    if mtu < MIN_MTU:
        raise WireError(f"an MTU of {mtu} is too small")
    return min(mtu, MAX_MTU)


def ping(guid: int) -> bytes:
    return struct.pack(">BQ16sQ", PING, 0, MAGIC, guid)


def read_ping(data: bytes) -> int:
    """Return the sender's time."""
    _check_magic(data, 9)
    return _unpack(">Q16xQ", data, 1)[0]


def pong(time: int, guid: int, status: bytes) -> bytes:
    return struct.pack(">BQQ16sH", PONG, time, guid, MAGIC, len(status)) + status


def read_pong(data: bytes) -> bytes:
    _check_magic(data, 17)
    return data[35 : 35 + _unpack(">H", data, 33)[0]]


def request_1(mtu: int) -> bytes:
    return struct.pack(">B16sB", REQUEST_1, MAGIC, PROTOCOL).ljust(mtu - UDP_OVERHEAD, b"\0")


def read_request_1(data: bytes) -> tuple[int, int]:
    """Return the RakNet protocol and the MTU."""
    _check_magic(data, 1)
    return _unpack(">B", data, 17)[0], _usable(len(data) + UDP_OVERHEAD)


def reply_1(guid: int, cookie: int, mtu: int) -> bytes:
    return struct.pack(">B16sQ?IH", REPLY_1, MAGIC, guid, True, cookie, mtu)


def read_reply_1(data: bytes) -> tuple[int | None, int]:
    """Return the cookie, if the server uses them, and the MTU."""
    _check_magic(data, 1)
    if _unpack(">B", data, 25)[0]:
        cookie, mtu = _unpack(">IH", data, 26)
        return cookie, _usable(mtu)
    return None, _usable(_unpack(">H", data, 26)[0])


@dataclass(frozen=True, slots=True)
class Request2:
    cookie: int
    mtu: int
    guid: int


def request_2(cookie: int | None, server: Address, mtu: int, guid: int) -> bytes:
    security = b"" if cookie is None else struct.pack(">Ix", cookie)
    return bytes([REQUEST_2]) + MAGIC + security + write_address(server) + struct.pack(">HQ", mtu, guid)


def read_request_2(data: bytes) -> Request2:
    _check_magic(data, 1)
    mtu, guid = _unpack(">HQ", data, skip_address(data, 22))
    return Request2(_unpack(">I", data, 17)[0], _usable(mtu), guid)


def reply_2(guid: int, client: Address, mtu: int) -> bytes:
    return struct.pack(">B16sQ", REPLY_2, MAGIC, guid) + write_address(client) + struct.pack(">Hx", mtu)


def read_reply_2(data: bytes) -> int:
    """Return the MTU."""
    _check_magic(data, 1)
    return _usable(_unpack(">H", data, skip_address(data, 25))[0])


def incompatible(guid: int) -> bytes:
    return struct.pack(">BB16sQ", INCOMPATIBLE, PROTOCOL, MAGIC, guid)


def full(guid: int) -> bytes:
    return struct.pack(">B16sQ", FULL, MAGIC, guid)
