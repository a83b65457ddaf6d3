"""The four timers."""

import pytest

from engine import events as ev
from tests.engine.helpers import Play

TIMERS = {
    "turn-timer.turn-seconds": 31,
    "turn-timer.color-seconds": 11,
    "turn-timer.challenge-seconds": 12,
    "turn-timer.drawn-card-seconds": 13,
}


def test_a_turn_that_times_out_draws_one_and_passes_even_if_it_fits():
    play = Play("r1 g2 | b1", deck="r9").do("wait 29.999")
    assert play.turn == "A"
    assert play.do("wait 0.001").saw(ev.TimedOut) == [ev.TimedOut("A", "turn")]
    assert (play.hand("A"), play.turn) == ("r1 g2 r9", "B")


def test_a_stack_that_times_out_is_taken():
    play = Play("r+2 g1 g2 | b+2 | y1").do("A play r+2", "wait 30")
    assert (play.counts, play.turn) == ([2, 3, 1], "C")


def test_a_drawn_card_that_times_out_is_kept():
    play = Play("g2 | b1", deck="r9").do("A draw", "wait 10")
    assert (play.hand("A"), play.turn) == ("g2 r9", "B")


def test_a_challenge_that_times_out_is_accepted():
    play = Play("w4 r1 r2 | b1 | y1").do("A play w4", "A color red", "wait 10")
    assert (play.counts, play.turn) == ([2, 5, 1], "C")


@pytest.mark.parametrize(
    ("rest", "color"),
    [
        ("b1 b2 r1", "blue"),
        ("b1 g1 y1 r1", "red"),
        ("b1 g1 y1", "yellow"),
        ("b1 g1", "green"),
        ("w w4", "blue"),
    ],
)
def test_a_colour_that_times_out_is_the_commonest_or_else_the_current(rest, color):
    assert Play(f"w {rest} | r9", top="b5").do("A play w", "wait 10").view().color == color


def test_a_colour_times_out_after_a_reshuffle():
    """smogon/pokemon-showdown#11942"""
    play = Play("g1 g2 | w b1 b2").bury().do("A draw")
    assert play.saw(ev.Reshuffled)
    assert len(play.round.discards) == 1
    if play.turn == "A":
        play.do("A pass")
    assert (play.do("B play w", "wait 10").view().color, play.turn) == ("blue", "A")


@pytest.mark.parametrize("victim", ["b1 b2", "w4 b+2"])
@pytest.mark.parametrize(
    ("moves", "challenge", "seconds"),
    [
        ([], True, 31),
        (["A draw"], True, 13),
        (["A play w4"], True, 11),
        (["A play w4", "A color red"], True, 12),
        (["A play w4", "A color red"], False, 31),
        (["A play r+2"], True, 31),
    ],
)
def test_the_timer_depends_on_the_decision_and_never_on_the_hand(moves, challenge, seconds, victim):
    play = Play(f"w4 r+2 g1 | {victim}", deck="r9", settings=TIMERS | {"rules.challenge": challenge})
    assert play.do(*moves).view().deadline == seconds


def test_one_long_wait_fires_each_time_out_at_its_own_time():
    play = Play("g1 | b1 | y1").do("wait 100")
    assert (play.counts, play.turn, play.view().deadline) == ([2, 2, 2], "A", 120)


def test_without_timers_nothing_times_out():
    play = Play("g1 | b1", settings={"turn-timer.enabled": False}).do("wait 100000")
    assert (play.events, play.view().deadline) == ([], None)
