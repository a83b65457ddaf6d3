import pytest

from proxy.transport.nethernet.framing import Joiner, split
from proxy.wire import WireError


@pytest.mark.parametrize(
    ("message", "fragments"),
    [
        (b"abc", [b"\0abc"]),
        (b"abcd", [b"\1abc", b"\0d"]),
        (b"abcdefghi", [b"\2abc", b"\1def", b"\0ghi"]),
    ],
)
def test_the_first_byte_counts_down(message, fragments):
    joiner = Joiner(100)

    assert split(message, 4) == fragments
    assert [joiner.add(f, reliable=True) for f in fragments] == [None] * (len(fragments) - 1) + [message]


def test_there_are_at_most_255_fragments():
    assert len(split(bytes(255), 2)) == 255
    with pytest.raises(WireError):
        split(bytes(256), 2)


def test_an_unreliable_message_may_come_between_fragments():
    joiner = Joiner(100)
    joiner.add(b"\1a", reliable=True)

    assert joiner.add(b"\0move", reliable=False) == b"move"
    assert joiner.add(b"\0b", reliable=True) == b"ab"


@pytest.mark.parametrize(
    ("second", "reliable", "reason"),
    [(b"\0b", True, "sequence"), (b"\1b", False, "unreliable"), (b"\1" + bytes(100), True, "unfinished")],
)
def test_bad_fragments(second, reliable, reason):
    joiner = Joiner(100)
    joiner.add(b"\2a", reliable=True)

    with pytest.raises(WireError, match=reason):
        joiner.add(second, reliable=reliable)
