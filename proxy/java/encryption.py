"""The key exchange of Java 1.7 to 26.3: RSA for the secret, then AES-CFB8. No I/O."""

import hashlib
import hmac
import secrets
from functools import cache
from typing import NamedTuple

from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.ciphers import Cipher, CipherContext, algorithms
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from proxy.java.packets.login import EncryptionRequest, Key
from proxy.wire import WireError

_SECRET_BYTES = 16


class Ciphers(NamedTuple):
    incoming: CipherContext
    outgoing: CipherContext


@cache
def _private_key() -> rsa.RSAPrivateKey:
    """The size is the game's. It lives as long as the process."""
    return rsa.generate_private_key(65537, 1024)


def signed_hex(digest: bytes) -> str:
    return format(int.from_bytes(digest, signed=True), "x")


class KeyExchange:
    def __init__(self) -> None:
        public = _private_key().public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        self.request = EncryptionRequest(public_key=public, token=secrets.token_bytes(4))

    def finish(self, answer: Key) -> tuple[Ciphers, str]:
        """The ciphers, and the id under which the client has told the session server that it is joining."""
        secret = _decrypt(answer.secret)
        token = _decrypt(answer.token) if answer.has_token else self.request.token
        if not hmac.compare_digest(token, self.request.token) or len(secret) != _SECRET_BYTES:
            raise WireError("the key exchange failed")
        cipher = Cipher(algorithms.AES(secret), CFB8(secret))
        server_id = signed_hex(hashlib.sha1(secret + self.request.public_key).digest())
        return Ciphers(cipher.decryptor(), cipher.encryptor()), server_id


def _decrypt(data: bytes) -> bytes:
    """Bad padding fails in the same way as a wrong token, so that it tells an attacker nothing."""
    try:
        return _private_key().decrypt(data, padding.PKCS1v15())
    except ValueError:
        return b""
