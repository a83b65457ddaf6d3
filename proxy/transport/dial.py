"""Outgoing connections and status probes. Each raises `DialError`, and may be cancelled."""

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

from proxy.transport.link import Link, Transport
from proxy.transport.status import Status


async def dial_raknet(host: str, port: int) -> Link:
    raise NotImplementedError


async def dial_nethernet(host: str, port: int, token: str, key: EllipticCurvePrivateKey) -> Link:
    raise NotImplementedError


async def probe_raknet(host: str, port: int) -> Status:
    raise NotImplementedError


async def probe_nethernet(host: str, port: int) -> Status:
    raise NotImplementedError


async def probe(host: str, port: int) -> dict[Transport, Status]:
    raise NotImplementedError
