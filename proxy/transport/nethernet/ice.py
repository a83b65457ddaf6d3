"""ICE without I/O: which of the peer's addresses are proven, and which one we send to.

A listener is a lite agent (RFC 8445, section 2.5). It only answers checks, so it never sends to an address
that a stranger named, and it follows a player whose address changes. A dialler is the controlling agent.
"""

import secrets
import struct
from collections import deque
from collections.abc import Callable, Iterable
from math import inf

from aioice import stun

from proxy.transport.addresses import plain
from proxy.transport.limits import ICE_PATHS
from proxy.transport.link import Address

_PRIORITY = 1853824767
_CHECK_INTERVAL = 0.2
_CONSENT_INTERVAL = 2.0
"""pion takes five quiet seconds for a lost connection."""


def parse(datagram: bytes) -> stun.Message | None:
    try:
        message = stun.parse_message(datagram)
    except (ValueError, struct.error):
        return None
    return message if message.message_method == stun.Method.BINDING else None


def recipient(message: stun.Message) -> str:
    """The user name fragment of the agent that a check is meant for."""
    return str(message.attributes.get("USERNAME", "")).partition(":")[0]


class LiteAgent:
    def __init__(self) -> None:
        self.ufrag = secrets.token_hex(6)
        self.password = secrets.token_hex(16)
        self.paths: list[Address] = []
        """Addresses that passed a check, oldest first."""
        self.selected: Address | None = None
        self.deadline = inf

    def receive(self, message: stun.Message, address: Address) -> bytes | None:
        """Return None unless the message is authentic, and then the reply, which may be empty."""
        if (
            message.message_class != stun.Class.REQUEST
            or recipient(message) != self.ufrag
            or not message.check_message_integrity(self.password.encode())
        ):
            return None
        self._checked_by(address, nominated="USE-CANDIDATE" in message.attributes)
        reply = stun.Message(stun.Method.BINDING, stun.Class.RESPONSE, message.transaction_id)
        reply.attributes["XOR-MAPPED-ADDRESS"] = plain(address)
        reply.add_message_integrity(self.password.encode())
        return bytes(reply)

    def checks(self, now: float, *, connected: bool) -> list[tuple[bytes, Address]]:
        return []

    def _checked_by(self, address: Address, *, nominated: bool) -> None:
        if nominated or self.selected is None:
            self.selected = address
        self._remember(address)

    def _remember(self, address: Address) -> None:
        if address not in self.paths:
            self.paths.append(address)
            if len(self.paths) > ICE_PATHS:
                self.paths.remove(next(path for path in self.paths if path != self.selected))


class ControllingAgent(LiteAgent):
    """Checks every candidate, nominates the first that answers, and keeps checking that one."""

    def __init__(self) -> None:
        super().__init__()
        self._tie_breaker = secrets.randbits(64)
        self._username = ""
        self._remote_password = b""
        self._allowed: Callable[[str], bool] = lambda ip: False
        self._targets: list[Address] = []
        self._pending: deque[tuple[bytes, Address]] = deque(maxlen=128)

    def start(
        self, ufrag: str, password: str, candidates: Iterable[Address], allowed: Callable[[str], bool]
    ) -> None:
        self._username = f"{ufrag}:{self.ufrag}"
        self._remote_password = password.encode()
        self._allowed = allowed
        self._targets = [address for address in dict.fromkeys(candidates) if allowed(address[0])]
        self.deadline = 0.0

    def receive(self, message: stun.Message, address: Address) -> bytes | None:
        if not self._allowed(address[0]):
            return None
        if message.message_class != stun.Class.RESPONSE:
            return super().receive(message, address)
        check = (message.transaction_id, plain(address))
        if check not in self._pending or not message.check_message_integrity(self._remote_password):
            return None
        self._pending.remove(check)
        self._remember(address)
        if self.selected is None:
            self.selected = address
            self.deadline = 0.0
        return b""

    def checks(self, now: float, *, connected: bool) -> list[tuple[bytes, Address]]:
        self.deadline = now + (_CONSENT_INTERVAL if connected else _CHECK_INTERVAL)
        # A server behind NAT may name no address that works, and reach us first from one that does.
        targets = [self.selected] if self.selected else dict.fromkeys(self._targets + self.paths)
        return [(self._check(target), target) for target in targets]

    def _checked_by(self, address: Address, *, nominated: bool) -> None:
        self._remember(address)

    def _check(self, target: Address) -> bytes:
        request = stun.Message(stun.Method.BINDING, stun.Class.REQUEST)
        request.attributes["USERNAME"] = self._username
        request.attributes["PRIORITY"] = _PRIORITY
        request.attributes["ICE-CONTROLLING"] = self._tie_breaker
        if self.selected:
            request.attributes["USE-CANDIDATE"] = None
        request.add_message_integrity(self._remote_password)
        self._pending.append((request.transaction_id, plain(target)))
        return bytes(request)
