"""NetherNet's fragments: each data-channel message starts with the number still to come."""

from proxy.wire import WireError

_MAX_FRAGMENTS = 255


def largest(max_size: int) -> int:
    return _MAX_FRAGMENTS * (max_size - 1)


def split(message: bytes, max_size: int) -> list[bytes]:
    if len(message) < max_size:
        return [b"\0" + message]
    room = max_size - 1
    starts = range(0, len(message), room)
    if len(starts) > _MAX_FRAGMENTS:
        raise WireError(f"a message of {len(message)} bytes is more than the peer can take")
    return [bytes([len(starts) - 1 - i]) + message[start : start + room] for i, start in enumerate(starts)]


class Joiner:
    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._parts: list[bytes] = []
        self.size = 0
        self._to_come = 0

    def add(self, fragment: bytes, *, reliable: bool) -> bytes | None:
        """Return the message that this completes."""
        to_come = fragment[0]
        if not to_come and not (reliable and self._parts):
            return fragment[1:]
        if not reliable:
            raise WireError("a fragment came on the unreliable channel")
        if self._parts and to_come != self._to_come - 1:
            raise WireError("a fragment is out of sequence")
        self.size += len(fragment) - 1
        if self.size > self._max_bytes:
            raise WireError("too much unfinished data")
        self._parts.append(fragment[1:])
        self._to_come = to_come
        if to_come:
            return None
        message = b"".join(self._parts)
        self._parts, self.size = [], 0
        return message
