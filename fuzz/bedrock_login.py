"""A Bedrock Login, from its bytes to the identity that goes upstream; and a server's handshake.

The first byte picks what the rest is. A mutated signature stops at once, so two of the choices sign the
input, as any player can sign whatever they like.
"""

import base64
import contextlib

import jwt
import orjson
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from config import Address
from proxy.bedrock import identity, tokens
from proxy.bedrock.keys import KeySet, Untrusted
from proxy.bedrock.versions import NEWEST, Version
from proxy.transport.link import Transport
from proxy.wire import WireError, Writer
from proxy.wire.codecs import I32, blob

_KEY = ec.derive_private_key(0x554E4F, ec.SECP384R1())
_CPK = tokens.dump_key(_KEY.public_key())
_ISSUER = jwt.get_algorithm_by_name("RS256").to_jwk(rsa.generate_private_key(65537, 2048).public_key(), True)
_KEYS = KeySet("issuer", {"key": jwt.PyJWK(_ISSUER, "RS256")})
_CLAIMS = orjson.dumps({"cpk": _CPK, "xid": "2535400000000001", "xname": "Alex", "mid": "0123ABCD", "exp": 1})
_CLIENT_DATA = b'{"LanguageCode":"ja_JP","ThirdPartyName":"Sam","Waterdog_XUID":"1","PersonaPieces":[{}]}'
_HEADER = b'{"alg":"RS256","kid":"key"}'


def _token(header: bytes, claims: bytes) -> str:
    return b".".join(base64.urlsafe_b64encode(part).rstrip(b"=") for part in (header, claims, b"x")).decode()


def _signed(payload: bytes) -> bytes:
    return jwt.api_jws.encode(payload, _KEY, "ES384", {"x5u": _CPK}).encode()


def _request(token: str, client_data: bytes) -> bytes:
    writer = Writer()
    blob(I32).write(writer, orjson.dumps({"AuthenticationType": 0, "Token": token}))
    blob(I32).write(writer, client_data)
    return writer.getvalue()


_SIGNED_CLIENT_DATA = _signed(_CLIENT_DATA)


def _log_in(data: bytes) -> None:
    request = tokens.Request.parse(data)
    with contextlib.suppress(Untrusted):
        _KEYS.verify(request.token)
        raise AssertionError("a token that the issuer never signed was trusted")
    profile = identity.read_profile(request, Version(NEWEST, NEWEST, True), "192.0.2.1", verified=False)
    forwarded = identity.forwarded_client_data(profile, Address("localhost", 1), Transport.RAKNET)
    assert [key for key in forwarded if key.casefold() == "selfsignedid"] == ["SelfSignedId"]
    assert forwarded["Waterdog_XUID"] == profile.xuid
    tokens.write_request(identity.forwarded_token(profile, _KEY), forwarded, _KEY)


def check(data: bytes) -> None:
    kind, rest = data[:1], data[1:]
    with contextlib.suppress(WireError):
        if kind == b"r":
            _log_in(rest)
        elif kind == b"h":
            _log_in(_request(_token(rest, _CLAIMS), _SIGNED_CLIENT_DATA))
        elif kind == b"c":
            _log_in(_request(_token(_HEADER, rest), _SIGNED_CLIENT_DATA))
        elif kind == b"d":
            _log_in(_request(_token(_HEADER, _CLAIMS), _signed(rest)))
        elif kind == b"s":
            tokens.accept_encryption(_signed(rest), _KEY)
        else:
            tokens.accept_encryption(rest, _KEY)


def seeds() -> list[bytes]:
    return [
        b"r" + _request(_token(_HEADER, _CLAIMS), _SIGNED_CLIENT_DATA),
        b"h" + _HEADER,
        b"h" + b'{"alg":"RS256","kid":"key","b64":false,"crit":["b64"]}',
        b"c" + _CLAIMS,
        b"c" + orjson.dumps({"cpk": _CPK, "xname": ""}),
        b"d" + _CLIENT_DATA,
        b's{"salt":"c2FsdA=="}',
        b"e" + tokens.offer_encryption(_KEY.public_key())[0],
    ]
