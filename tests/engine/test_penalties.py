"""Stacking and challenges."""

import pytest

from engine import events as ev
from tests.engine.helpers import Play, cards

FOUR = ("A play w4", "A color blue")


def test_facing_a_stack_one_adds_to_it_or_takes_it_all():
    """jpriebe/hotdeath#7"""
    play = Play("r+2 g1 g2 | b+2 r1 w g3 | y1 b1 b2").do("A play r+2")
    assert play.view("B").playable == cards("b+2")
    for move in ("B play r1", "B play w", "B pass"):
        assert play.refusal(move) == "facing_penalty"
    assert play.do("B play b+2").saw(ev.Threatened) == [ev.Threatened("C", 4)]
    play.do("C draw")
    assert (play.counts, play.turn, play.view().pending) == ([2, 3, 7], "A", 0)


def test_a_paid_penalty_is_only_a_card_to_match():
    play = Play("r+2 g1 g2 | b1 | r1 y+2 y3").do("A play r+2", "B draw")
    assert play.view("C").playable == cards("r1 y+2")
    assert play.do("C play y+2").view().pending == 2


@pytest.mark.parametrize(
    ("first", "settings", "playable"),
    [
        (["A play r+2"], {}, "b+2 g+2 w4"),
        (["A play r+2"], {"rules.stacking.draw4-on-draw2": False}, "b+2 g+2"),
        (FOUR, {}, "w4"),
        (FOUR, {"rules.stacking.draw2-on-draw4": True}, "b+2 w4"),
        (FOUR, {"rules.stacking.draw2-on-draw4": True, "rules.stacking.enabled": False}, ""),
    ],
)
def test_what_stacks_on_what(first, settings, playable):
    play = Play("r+2 w4 g1 | b+2 g+2 w4 b1", settings=settings).do(*first)
    assert (play.turn, play.view("B").playable) == ("B", cards(playable))


def test_a_draw_four_answers_a_draw_four():
    """letsuno/uno-online#80"""
    play = Play("w4 g1 g2 | w4 y1 y2 | b1").do(*FOUR, "B play w4")
    assert (play.turn, play.view().phase) == ("B", "color")
    assert (play.do("B color yellow").turn, play.view().pending) == ("C", 8)


def test_mattel_draw_two_cannot_be_passed_on_but_can_be_matched_by_the_next_player():
    play = Play("r+2 g1 g2 | b+2 b1 | y+2 y1 y2", preset="mattel").do("A play r+2")
    assert (play.counts, play.turn) == ([2, 4, 3], "C")
    assert play.refusal("B play b+2") == "not_your_turn"
    assert (play.do("C play y+2").counts, play.turn) == ([4, 4, 2], "B")


def test_mattel_draw_four_cannot_be_passed_on_or_cancelled():
    play = Play("w4 g1 g2 | w4 b+2 b1", preset="mattel").do(*FOUR)
    assert play.legal("B") == ["draw", "challenge", "catch"]


def test_without_stacking_or_challenge_a_draw_four_is_drawn_at_once_bluff_or_not():
    play = Play("w4 r1 r2 | b1 | y1", preset="mattel", settings={"rules.challenge": False}).do(*FOUR)
    assert (play.counts, play.turn) == ([2, 5, 1], "C")


def test_without_challenge_a_stack_offers_none():
    play = Play("w4 r1 r2 | b1", settings={"rules.challenge": False}).do(*FOUR)
    assert play.refusal("B challenge") == "nothing_to_challenge"


@pytest.mark.parametrize("preset", ["crossplay", "mattel"])
@pytest.mark.parametrize(
    ("others", "guilty"),
    [("b7 g3", False), ("w w4", False), ("b7 r3", True), ("b7 r+2", True), ("b7 rs", True)],
)
def test_on_red_7_only_a_red_card_makes_a_draw_four_a_bluff(others, guilty, preset):
    play = Play(f"w4 {others} | y1 | y2", top="r7", preset=preset).do(*FOUR, "B challenge")
    assert play.saw(ev.Challenged) == [ev.Challenged("B", "A", guilty)]
    assert (play.counts, play.turn) == (([6, 1, 1], "B") if guilty else ([2, 7, 1], "C"))
    assert (play.view().color, play.view().pending, play.view().phase) == ("blue", 0, "turn")


def test_the_named_colour_is_not_what_is_judged():
    """jh0ker/mau_mau_bot#67"""
    play = Play("w4 rs | g1 g2 b+2 | y3 yr w", top="y4").do(
        "A uno", "A play w4", "A color red", "B challenge"
    )
    assert (play.counts, play.turn) == ([1, 9, 3], "C")


def test_a_card_that_a_stack_made_unplayable_still_makes_a_bluff_and_the_bluffer_takes_it_all():
    play = Play("r+2 g1 g2 | w4 r1 y1 | b1").do("A play r+2", "B play w4", "B color blue", "C challenge")
    assert (play.counts, play.turn) == ([2, 8, 1], "C")


def test_the_verdict_is_fixed_when_the_card_is_played():
    play = Play("w4 g1 | b1 | y1", deck="r1 r2", preset="mattel").do(*FOUR, "C catch")
    assert play.hand("A") == "g1 r1 r2"
    play.do("B challenge")
    assert not play.saw(ev.Challenged)[0].guilty
    assert play.saw(ev.HandShown) == [ev.HandShown("B", "A", cards("g1"))]


def test_crossplay_announces_only_the_verdict():
    assert not Play("w4 r1 r2 | b1").do(*FOUR, "B challenge").saw(ev.HandShown)


def test_only_the_victim_challenges_and_stacking_waives_it():
    play = Play("w4 r1 r2 | w4 y1 y2 | b1").do(*FOUR)
    assert play.refusal("C challenge") == "not_your_turn"
    assert play.do("B play w4", "B color green").view().accused == "B"
    assert (play.do("C challenge").counts, play.turn) == ([2, 2, 11], "A")


def test_a_draw_four_under_a_draw_two_cannot_be_challenged():
    play = Play("w4 r1 r2 | b+2 y1 y2 | b1", settings={"rules.stacking.draw2-on-draw4": True})
    assert play.do(*FOUR, "B play b+2").refusal("C challenge") == "nothing_to_challenge"


def test_with_two_players_an_accepted_draw_four_is_four_cards():
    """WilliamWelsh/UNO#3"""
    play = Play("w4 g1 g2 | b1").do(*FOUR, "B draw")
    assert (play.counts, play.turn) == ([2, 5], "A")
