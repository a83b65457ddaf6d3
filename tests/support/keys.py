"""A stand-in for Microsoft's sign-in service: it publishes keys on loopback, and mints tokens."""

import base64
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from tests.support.player import xuid_of

AUDIENCE = "api://auth-minecraft-services/multiplayer"
HOUR = 3600


_signing_keys = {}


def _signing_key(kid):
    # The server's thread and the test's may both get here first; setdefault gives them the same key.
    return _signing_keys.get(kid) or _signing_keys.setdefault(kid, rsa.generate_private_key(65537, 2048))


def _public(key):
    der = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return base64.b64encode(der).decode()


def _private(key):
    return key.private_bytes(Encoding.DER, PrivateFormat.TraditionalOpenSSL, NoEncryption())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        keys = self.server.keys
        keys.requests.append(self.path)
        document = keys.document(self.path)
        if keys.down or document is None:
            self.send_error(503 if keys.down else 404)
            return
        body = json.dumps(document).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class KeyServer:
    def __init__(self):
        self.down = False
        """While true, every request gets a 503."""
        self.kid = "first"
        """Names the signing key. Change it to rotate the key."""
        self.requests = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.keys = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self._http.shutdown()
        self._http.server_close()

    def document(self, path):
        if path == "/.well-known/openid-configuration":
            return {"issuer": self.url, "jwks_uri": self.url + ".well-known/keys"}
        if path == "/.well-known/keys":
            key = jwt.algorithms.RSAAlgorithm.to_jwk(_signing_key(self.kid).public_key(), as_dict=True)
            return {"keys": [{"kty": "RSA", "use": "sig", "kid": self.kid, "n": key["n"], "e": key["e"]}]}
        return None

    def token(self, name, key, *, xuid=None, expired=False, audience=AUDIENCE, self_signed=False, **claims):
        """A multiplayer token for the holder of a P-384 private key. Further arguments override claims."""
        issued = int(time.time()) - (3 * HOUR if expired else 0)
        xuid = xuid_of(name) if xuid is None else xuid
        claims = {
            "iss": self.url,
            "aud": audience,
            "iat": issued,
            "exp": issued + HOUR,
            "cpk": _public(key),
            "xid": xuid,
            "xname": name,
            "mid": "0123456789ABCDEF",
            **claims,
        }
        if self_signed:
            return jwt.encode(claims, key, "ES384", headers={"x5u": _public(key)})
        return jwt.encode(claims, _signing_key(self.kid), "RS256", headers={"kid": self.kid})

    def login(self, name, *, assertion=True, other_offer_key=False, wrong_key=False, **token):
        """The `login` of a gophertunnel player. Further arguments go to `token`.

        assertion        false: the NetherNet offer has no identity
        other_offer_key  the offer has a valid identity of its own, with another key than the Login's
        wrong_key        the player holds a token, but not its private key
        """
        key, other = (ec.generate_private_key(ec.SECP384R1()) for _ in range(2))
        login = {"token": self.token(name, key, **token), "key": _private(other if wrong_key else key)}
        offer = (
            {"token": self.token(name, other, **token), "key": _private(other)} if other_offer_key else login
        )
        return login | {"offer": offer | {"domain": self.url} if assertion else None}
