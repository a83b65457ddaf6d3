"""One port number for both transports: TCP for signalling, and UDP for RakNet, STUN and DTLS."""

import ssl
from collections.abc import Awaitable, Callable, Sequence

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey, EllipticCurvePublicKey

from proxy.transport.link import Link
from proxy.transport.status import Status


class Refused(Exception):
    """Raised by a verifier to turn an offer down. The message is for the log."""


class Listener:
    def __init__(
        self,
        host: str,
        port: int,
        *,
        status: Callable[[], Status],
        verify: Callable[[str | None], Awaitable[EllipticCurvePublicKey | None]],
        key: EllipticCurvePrivateKey,
        on_link: Callable[[Link], None],
        advertise: Sequence[str] = (),
        tls: ssl.SSLContext | None = None,
    ) -> None:
        self.port = port
        self.advertise = advertise
        self.tls = tls

    async def start(self) -> None:
        raise NotImplementedError

    async def stop(self) -> None:
        raise NotImplementedError
