"""NetherNet's signalling: SDP, the identity in it, the status, the Host header, and ICE checks."""

import base64
from contextlib import suppress

import orjson
from cryptography.hazmat.primitives.asymmetric import ec

from proxy.transport import addresses
from proxy.transport.nethernet import ice, identity, sdp
from proxy.transport.status import Status
from proxy.wire import WireError

_KEY = ec.derive_private_key(1234, ec.SECP384R1())
_FINGERPRINTS = (("sha-256", ":".join(["AB"] * 32)),)
_TOKEN = identity.server_token(_KEY, 1_800_000_000)
_IDENTITY = identity.write(_TOKEN, _KEY, _FINGERPRINTS)
_ADDRESS = ("192.0.2.1", 19132)


def check(data: bytes) -> None:
    with suppress(WireError):
        description = sdp.read(data)
        assert sdp.read(sdp.write(description).encode()).fingerprints == description.fingerprints
        _check_identity(description.identity or "", description.fingerprints)
    # A fuzzer cannot see through base64, so the input also stands for each layer inside it.
    with suppress(WireError):
        _check_identity(base64.b64encode(data).decode(), _FINGERPRINTS)
    part = base64.urlsafe_b64encode(data).decode().rstrip("=")
    for token in (f"{_TOKEN.split('.')[0]}.{part}.AA", f"{part}.{_TOKEN.split('.', 1)[1]}"):
        with suppress(WireError):
            identity.Assertion(token, "").server_key()
    with suppress(WireError):
        Status.from_json(data).to_pong(1, 1)
    if found := addresses.split(data.decode(errors="replace"), 1):
        assert not any(character.isspace() for character in found[0])
    if message := ice.parse(data):
        assert ice.LiteAgent().receive(message, _ADDRESS) is None


def _check_identity(value: str, fingerprints: tuple[tuple[str, str], ...]) -> None:
    assertion = identity.read(value)
    assertion.check(fingerprints, _KEY.public_key())
    assert set(fingerprints) == set(_FINGERPRINTS), "a signature passed for other fingerprints"
    assertion.server_key()


def seeds() -> list[bytes]:
    candidates = (_ADDRESS, ("2001:db8::1", 19132))
    description = sdp.Description("ufrag", "p" * 24, _FINGERPRINTS, "actpass", candidates, _IDENTITY)
    agent = ice.ControllingAgent()
    agent.start("ufrag", "password", [_ADDRESS], lambda ip: True)
    return [
        sdp.write(description).encode(),
        base64.b64decode(_IDENTITY),
        *(base64.urlsafe_b64decode(part + "==") for part in _TOKEN.split(".")[:2]),
        orjson.dumps({"cpk": "MHYwEAYHKoZIzj0CAQYFK4EEACIDYgAE"}),
        Status("name", 2225, "1.26.60", "level", 1, 10).to_json(),
        b"[2001:db8::1]:19132:19132",
        agent.checks(0.0, connected=False)[0][0],
    ]
