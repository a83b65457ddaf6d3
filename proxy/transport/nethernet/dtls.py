"""DTLS 1.2 without I/O, on OpenSSL's memory buffers. The SDP's fingerprint vouches for the peer."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from OpenSSL import SSL

from proxy.wire import WireError

_MTU = 1200
_READ_SIZE = 2048
_RECORD_HEADER = 13
_APPLICATION_DATA = 23
_DTLS_1_2 = 0xFEFD
_HASHES = {"sha-256": hashes.SHA256(), "sha-384": hashes.SHA384(), "sha-512": hashes.SHA512()}


@cache
def _credentials() -> tuple[SSL.Context, str]:
    """One certificate serves the whole process. Nobody reads its name or dates."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "WebRTC")])
    start, end = (datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (2020, 2049))
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, end)
    certificate = builder.sign(key, hashes.SHA256())
    context = SSL.Context(SSL.DTLS_METHOD)
    context.set_min_proto_version(_DTLS_1_2)
    context.set_max_proto_version(_DTLS_1_2)
    context.set_options(SSL.OP_NO_QUERY_MTU | SSL.OP_NO_TICKET | SSL.OP_NO_RENEGOTIATION)
    context.set_session_cache_mode(SSL.SESS_CACHE_OFF)
    context.set_verify(SSL.VERIFY_PEER | SSL.VERIFY_FAIL_IF_NO_PEER_CERT, lambda *_: True)
    context.use_certificate(certificate)
    context.use_privatekey(key)
    context.set_cipher_list(b"ECDHE+AES128+AESGCM:ECDHE+CHACHA20:ECDHE+AESGCM")
    # No media flows, but pion fails a handshake that agrees on no SRTP profile.
    context.set_tlsext_use_srtp(b"SRTP_AEAD_AES_128_GCM:SRTP_AES128_CM_SHA1_80")
    return context, _digest(certificate, "sha-256")


def _digest(certificate: x509.Certificate, algorithm: str) -> str:
    return certificate.fingerprint(_HASHES[algorithm]).hex(":").upper()


def own_fingerprints() -> tuple[tuple[str, str], ...]:
    return (("sha-256", _credentials()[1]),)


class Dtls:
    def __init__(self, fingerprints: Sequence[tuple[str, str]], *, active: bool) -> None:
        self.connected = False
        self.closed = False
        self.outgoing: list[bytes] = []
        """Datagrams of the handshake, and alerts, for the caller to take."""
        self._fingerprints = [(a.lower(), d.upper()) for a, d in fingerprints if a.lower() in _HASHES]
        if not self._fingerprints:
            raise WireError("the SDP has no SHA-2 fingerprint")
        self._ssl = SSL.Connection(_credentials()[0])
        self._ssl.set_ciphertext_mtu(_MTU)
        if active:
            self._ssl.set_connect_state()
        else:
            self._ssl.set_accept_state()

    def shake(self) -> None:
        """Start or continue the handshake. Raises WireError."""
        try:
            self._ssl.do_handshake()
        except SSL.WantReadError:
            self._collect()
            return
        except SSL.Error:
            raise WireError("the DTLS handshake failed") from None
        try:
            certificate = self._ssl.get_peer_certificate(as_cryptography=True)
        except (ValueError, x509.InvalidVersion):
            certificate = None
        if certificate is None or any(_digest(certificate, a) != d for a, d in self._fingerprints):
            raise WireError("the DTLS certificate is not the one in the SDP")
        self._collect()
        self.connected = True

    def retransmit(self) -> float | None:
        """Repeat the last flight if it is due, and return the seconds until the next time."""
        with suppress(SSL.Error):  # OpenSSL gave up; the handshake's time-out follows.
            if self._ssl.DTLSv1_handle_timeout():
                self._collect()
        return self._ssl.DTLSv1_get_timeout()

    def decrypt(self, datagram: bytes) -> list[bytes]:
        """Return the authentic packets in a datagram. Raises WireError."""
        ssl = self._ssl
        ssl.bio_write(datagram)
        if not self.connected:
            self.shake()
            if not self.connected:
                return []
        packets = []
        try:
            packets.append(ssl.recv(_READ_SIZE))
            # Reading on until OpenSSL objects would double the cost of the usual, single record.
            if datagram[0] == _APPLICATION_DATA and _record_end(datagram, 0) == len(datagram):
                return packets
            while True:
                packets.append(ssl.recv(_READ_SIZE))
        except SSL.WantReadError:
            self._collect()
        except SSL.Error:
            self.closed = True
        return packets

    def encrypt(self, packet: bytes) -> bytes:
        self._ssl.send(packet)
        return self._ssl.bio_read(_READ_SIZE)

    def close(self) -> None:
        if self.connected and not self.closed:
            with suppress(SSL.Error):
                self._ssl.shutdown()
            self._collect()
        self.closed = True

    def _collect(self) -> None:
        """Cut what OpenSSL wrote into datagrams, between records."""
        data = b""
        with suppress(SSL.WantReadError):
            while True:
                data += self._ssl.bio_read(_READ_SIZE)
        start = end = 0
        while end < len(data):
            following = _record_end(data, end)
            if following - start > _MTU and end > start:
                self.outgoing.append(data[start:end])
                start = end
            end = following
        if data:
            self.outgoing.append(data[start:])


def _record_end(data: bytes, start: int) -> int:
    return start + _RECORD_HEADER + int.from_bytes(data[start + 11 : start + _RECORD_HEADER])
