"""Stand-ins for what surrounds the Bedrock door: links in memory, a host, and tokens."""

import asyncio
import functools
import time

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from forms.text import Catalog
from proxy.bedrock import tokens
from proxy.bedrock.keys import KeySet
from proxy.transport.link import Link, Transport

XUID = "2535400000000001"


def in_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        async def bounded():
            async with asyncio.timeout(60):
                await test(*args, **kwargs)

        asyncio.run(bounded())

    return run


async def until(condition):
    """Bounded by `in_loop`."""
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.002)


class MemoryLink(Link):
    transport = Transport.RAKNET
    encrypts = True
    queued = 0
    largest = 1 << 30

    def __init__(self, address="127.0.0.1", key=None, encrypts=True):
        super().__init__((address, 1), key)
        self.encrypts = encrypts
        self.sent = []
        self.other = None

    @classmethod
    def pair(cls, **options):
        near, far = cls(**options), cls(**options)
        near.other, far.other = far, near
        return near, far

    @property
    def paused(self):
        return not self._reading

    def send(self, message):
        if not self.closed:
            self.sent.append(message)
            if self.other:
                asyncio.get_running_loop().call_soon(self.other.arrive, message)

    def arrive(self, message):
        self._received(message)

    def lose(self, reason="closed by the peer"):
        self._lost(reason)

    def drain(self):
        self.queued = 0
        self._drained()

    async def wait_closed(self):
        pass

    def _shut_down(self):
        if self.other:
            asyncio.get_running_loop().call_soon(self.other.lose)

    def _held_changed(self):
        pass


class Seat:
    def __init__(self, identity, deliver):
        self.identity, self.deliver = identity, deliver
        self.intents, self.closes = [], []

    def send(self, intent):
        self.intents.append(intent)

    def close(self, reason):
        self.closes.append(reason)


class FakeHost:
    def __init__(self):
        self.seats = []
        self.translator = Catalog().translator

    def connect(self, identity, language, deliver):
        self.seats.append(Seat(identity, deliver))
        return self.seats[-1]

    def is_connected(self, player_id):
        return any(seat.identity.id == player_id and not seat.closes for seat in self.seats)

    def player_count(self):
        return sum(not seat.closes for seat in self.seats)


class Issuer:
    def __init__(self, kid="first"):
        self.kid = kid
        self.key = rsa.generate_private_key(65537, 2048)
        self.jwk = jwt.get_algorithm_by_name("RS256").to_jwk(self.key.public_key(), True) | {"kid": kid}
        self.keys = KeySet("https://issuer.test/", {kid: jwt.PyJWK(self.jwk, "RS256")})

    def token(self, key, **changes):
        claims = {
            "iss": self.keys.issuer,
            "aud": tokens.AUDIENCE,
            "exp": int(time.time()) + 3600,
            "cpk": tokens.dump_key(key.public_key()),
            "xid": XUID,
            "xname": "Alex",
        } | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(claims, self.key, "RS256", {"kid": self.kid})
