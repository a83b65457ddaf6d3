"""Dials and pings a RakNet server."""

import asyncio
import secrets
from contextlib import closing, suppress

import asyncio_dgram

from proxy.transport.addresses import source_for
from proxy.transport.link import Address, DialError, Link
from proxy.transport.raknet import offline
from proxy.transport.raknet.link import RakNetLink
from proxy.transport.status import Status
from proxy.transport.udp import UdpSocket

_MTUS = (offline.MAX_MTU, 1200, 576)
_TRIES = 5
_RETRY_SECONDS = 0.5
_REFUSALS = {
    offline.INCOMPATIBLE: "it speaks another version of RakNet",
    offline.FULL: "it is full",
    offline.BANNED: "it has banned this address",
    offline.TOO_SOON: "it limits how often one address may connect",
    offline.ALREADY_CONNECTED: "it says that we are already connected",
}


def _new_guid() -> int:
    """Negative as a signed number, like the game's. go-raknet refuses others."""
    return 1 << 63 | secrets.randbits(63)


async def dial(server: Address) -> Link:
    # Each attempt has a new port, because go-raknet never repeats a lost second reply.
    for mtu in _MTUS:
        udp = UdpSocket(source_for(server))
        try:
            udp.connect(server)
            link = await _open(udp, server, mtu)
        except BaseException as error:
            udp.close()
            if not isinstance(error, TimeoutError):
                raise
        else:
            await link.wait_open()
            return link
    raise TimeoutError


async def _open(udp: UdpSocket, server: Address, mtu: int) -> RakNetLink:
    guid = _new_guid()
    cookie, offered = offline.read_reply_1(await _ask(udp, server, offline.request_1(mtu), offline.REPLY_1))
    request = offline.request_2(cookie, server, min(mtu, offered), guid)
    agreed = offline.read_reply_2(await _ask(udp, server, request, offline.REPLY_2))
    return RakNetLink(udp, server, min(mtu, agreed), guid, dialled=True)


async def _ask(udp: UdpSocket, server: Address, request: bytes, expected: int) -> bytes:
    reply: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()

    def settle(data: bytes | None) -> None:
        if not reply.done() and (data is None or data[0] == expected or data[0] in _REFUSALS):
            reply.set_result(data)

    udp.on_datagram = lambda data, address, now: settle(data)
    udp.on_unreachable = lambda: settle(None)
    for _ in range(_TRIES):
        udp.send(request, server)
        await asyncio.wait([reply], timeout=_RETRY_SECONDS)
        if reply.done():
            data = reply.result()
            if data is None:
                raise ConnectionRefusedError
            if data[0] in _REFUSALS:
                raise DialError(_REFUSALS[data[0]])
            return data
    raise TimeoutError


async def probe(server: Address) -> Status:
    with closing(await asyncio_dgram.connect(server)) as stream:
        for _ in range(_TRIES):
            await stream.send(offline.ping(_new_guid()))
            with suppress(TimeoutError):
                async with asyncio.timeout(_RETRY_SECONDS):
                    data, _ = await stream.recv()
                return Status.from_pong(offline.read_pong(data))
    raise TimeoutError
