"""The few SDP lines that a data-channel connection needs."""

import re
import secrets
from dataclasses import dataclass

from proxy.transport.addresses import is_ip
from proxy.transport.limits import SCTP_MESSAGE
from proxy.transport.link import Address
from proxy.wire import WireError

SCTP_PORT = 5000

_DEFAULT_MESSAGE = 65536
_MIN_MESSAGE = 1024
_CANDIDATES = 32
_FINGERPRINTS = 8
_HOST_PRIORITY = 2130706431


@dataclass(frozen=True, slots=True)
class Description:
    ufrag: str
    password: str
    fingerprints: tuple[tuple[str, str], ...]
    """Algorithm and digest, exactly as written, because the identity assertion signs them."""
    setup: str
    """`active` starts the DTLS handshake, `passive` awaits it, and `actpass` leaves the choice."""
    candidates: tuple[Address, ...] = ()
    identity: str | None = None
    lite: bool = False
    mid: str = "0"
    sctp_port: int = SCTP_PORT
    max_message: int = SCTP_MESSAGE


def write(description: Description) -> str:
    """In the order of libwebrtc, which the game is built on."""
    d = description
    lines = ["v=0", f"o=- {secrets.randbits(62)} 2 IN IP4 127.0.0.1", "s=-", "t=0 0"]
    lines += [f"a=group:BUNDLE {d.mid}", "a=extmap-allow-mixed", "a=msid-semantic: WMS"]
    if d.lite:
        lines.append("a=ice-lite")
    if d.identity is not None:
        lines.append(f"a=identity:{d.identity}")
    lines += ["m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0"]
    for index, (ip, port) in enumerate(d.candidates):
        lines.append(f"a=candidate:{index + 1} 1 udp {_HOST_PRIORITY - 256 * index} {ip} {port} typ host")
    lines += [f"a=ice-ufrag:{d.ufrag}", f"a=ice-pwd:{d.password}"]
    lines += [f"a=fingerprint:{algorithm} {digest}" for algorithm, digest in d.fingerprints]
    lines += [f"a=setup:{d.setup}", f"a=mid:{d.mid}"]
    lines += [f"a=sctp-port:{d.sctp_port}", f"a=max-message-size:{d.max_message}"]
    return "\r\n".join(lines) + "\r\n"


def read(data: bytes) -> Description:
    """Raises WireError, whose message never quotes the input."""
    lines = [line.rstrip("\r") for line in data.decode(errors="replace").split("\n")]
    media = [line for line in lines if line.startswith("m=")]
    if lines[0] != "v=0":
        raise WireError("not SDP")
    if len(media) != 1 or not media[0].startswith("m=application "):
        raise WireError("the SDP must describe data channels and nothing else")
    attributes: dict[str, list[str]] = {}
    for line in lines:
        if line.startswith("a="):
            name, _, value = line[2:].partition(":")
            attributes.setdefault(name.lower(), []).append(value)

    def one(name: str, pattern: str, default: str = "") -> str:
        value = attributes.get(name, [default])[-1].strip()
        if not re.fullmatch(pattern, value):
            raise WireError(f"the SDP has no valid {name}")
        return value

    max_message = int(one("max-message-size", r"[0-9]{1,20}", str(_DEFAULT_MESSAGE))) or SCTP_MESSAGE
    sctp_port = int(one("sctp-port", r"[0-9]{1,5}", str(SCTP_PORT)))
    if max_message < _MIN_MESSAGE or not 0 < sctp_port < 65536:
        raise WireError("the SDP has unusable SCTP settings")
    candidates = filter(None, map(_candidate, attributes.get("candidate", [])[:_CANDIDATES]))
    return Description(
        ufrag=one("ice-ufrag", r"[!-9;-~]{1,256}"),
        password=one("ice-pwd", r"[!-~]{1,256}"),
        fingerprints=_fingerprints(attributes.get("fingerprint", [])),
        setup=one("setup", r"active|passive|actpass"),
        candidates=tuple(candidates),
        identity=attributes["identity"][0] if "identity" in attributes else None,
        lite="ice-lite" in attributes,
        mid=one("mid", r"[!-~]{1,32}", "0"),
        sctp_port=sctp_port,
        max_message=min(max_message, SCTP_MESSAGE),
    )


def _fingerprints(values: list[str]) -> tuple[tuple[str, str], ...]:
    matches = [re.fullmatch(r"([A-Za-z0-9-]{1,16}) ([0-9A-Fa-f:]{2,191})", value) for value in values]
    if not 0 < len(matches) <= _FINGERPRINTS or not all(matches):
        raise WireError("the SDP has no valid fingerprint")
    return tuple((match[1], match[2]) for match in matches if match)


def _candidate(value: str) -> Address | None:
    """Only UDP candidates with an IP address. Names, as mDNS uses, are never looked up."""
    match = re.match(r"\S+ 1 (?i:udp) [0-9]+ ([0-9A-Fa-f:.]+) ([0-9]{1,5}) typ ", value)
    return (match[1], int(match[2])) if match and is_ip(match[1]) and 0 < int(match[2]) < 65536 else None
