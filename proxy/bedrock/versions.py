"""The protocols that we know, and what to do about the others."""

from collections.abc import Mapping
from dataclasses import dataclass

KNOWN: Mapping[int, str] = {2169: "1.26.45", 2193: "1.26.50", 2225: "1.26.60"}
"""Each protocol whose layouts are declared, with its first game version as the wire spells it."""

OLDEST = min(KNOWN)
NEWEST = max(KNOWN)


@dataclass(frozen=True, slots=True)
class Version:
    protocol: int
    """The number that the client announced."""
    layout: int
    """The known protocol whose layouts we read and write."""
    known: bool
    """False for a release newer than ours: only command requests and forms may then be read or written."""


def resolve(protocol: int, treat_as: Mapping[int, int]) -> Version | None:
    """How to speak to a client, or None if it is an older release that we don't support."""
    layout = treat_as.get(protocol, protocol)
    if layout in KNOWN:
        return Version(protocol, layout, known=True)
    if protocol > NEWEST:
        return Version(protocol, NEWEST, known=False)
    return None
