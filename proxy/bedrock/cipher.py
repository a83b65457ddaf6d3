"""Bedrock's own encryption, used over RakNet: AES-256-CTR with a short checksum on every batch."""

import hashlib
import hmac

from cryptography.hazmat.primitives import ciphers
from cryptography.hazmat.primitives.asymmetric import ec

from proxy.wire import WireError

CHECKSUM_BYTES = 8


def shared_key(ours: ec.EllipticCurvePrivateKey, theirs: ec.EllipticCurvePublicKey, salt: bytes) -> bytes:
    return hashlib.sha256(salt + ours.exchange(ec.ECDH(), theirs)).digest()


class Cipher:
    """Both directions of one connection. Each is one continuous stream, with its own count of batches."""

    def __init__(self, key: bytes) -> None:
        cipher = ciphers.Cipher(ciphers.algorithms.AES(key), ciphers.modes.CTR(key[:12] + b"\0\0\0\2"))
        self._key = key
        self._encrypt = cipher.encryptor().update
        self._decrypt = cipher.decryptor().update
        self._sent = self._received = 0

    def seal(self, frame: bytes) -> bytes:
        checksum = self._checksum(self._sent, frame)
        self._sent += 1
        return self._encrypt(frame + checksum)

    def open(self, message: bytes) -> bytes:
        plain = self._decrypt(message)
        frame = plain[:-CHECKSUM_BYTES]
        if not hmac.compare_digest(plain[-CHECKSUM_BYTES:], self._checksum(self._received, frame)):
            raise WireError("a batch was not encrypted with the agreed key")
        self._received += 1
        return frame

    def _checksum(self, count: int, frame: bytes) -> bytes:
        digest = hashlib.sha256(b"".join((count.to_bytes(8, "little"), frame, self._key))).digest()
        return digest[:CHECKSUM_BYTES]
