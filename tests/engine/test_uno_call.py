"""Calling UNO!, and catching."""

import pytest

from engine import events as ev
from tests.engine.helpers import Play

THREE = "r1 r2 | r3 b1 b2 b3 | r4 y1 y2 y3"


def test_a_call_with_two_cards_counts_when_the_next_is_played():
    play = Play(THREE).do("A uno")
    assert play.events == [ev.UnoReady("A")]
    assert play.refusal("A uno") == "already_called"
    assert play.do("A play r1").saw(ev.UnoCalled) == [ev.UnoCalled("A")]
    assert play.view().seats[0].uno
    assert play.do("B catch").counts == [1, 4, 4]


def test_a_call_may_be_made_off_turn_but_only_with_two_cards():
    play = Play("r1 r2 r3 | r4 b1")
    assert play.refusal("A uno") == "not_two_cards"
    assert play.do("B uno", "A play r1", "B play r4", "A catch").counts == [2, 1]


def test_a_call_made_while_naming_a_colour_is_for_the_next_card():
    play = Play("w r1 r2 | r3 b1 b2").do("A play w", "A uno", "A color red", "B play r3", "A play r1")
    assert play.saw(ev.UnoCalled) == [ev.UnoCalled("A")]


def test_gaining_a_card_clears_a_call():
    play = Play("r1 r2 | r3 r4 b1 b2", deck="r9").do("A uno", "A draw", "A play r9", "B play r3", "A play r1")
    assert play.do("B catch").counts == [3, 3]


def test_a_lapse_costs_the_penalty():
    assert Play(THREE).do("A play r1", "C catch").saw(ev.Caught) == [ev.Caught("A", by="C")]
    assert Play(THREE).do("A play r1", "C catch").counts == [3, 4, 4]
    assert Play(THREE, settings={"uno-call.penalty-cards": 5}).do("A play r1", "C catch").counts[0] == 6


def test_with_calls_off_there_is_nothing_to_call_or_catch():
    play = Play("rs r2 | b1", settings={"uno-call.enabled": False})
    assert play.refusal("A uno") == "uno_off"
    assert play.do("A play rs").refusal("B catch") == "uno_off"
    assert play.legal("A") == ["play r2", "draw"]


def test_a_wilds_window_opens_once_the_colour_is_named():
    play = Play("w r2 | b1 | y1").do("A play w", "B catch", "wait 9")
    assert play.counts[0] == 1
    assert play.do("A color red", "wait 2.9", "C catch").counts[0] == 3


@pytest.mark.parametrize(("wait", "held"), [(2.999, 3), (3, 1)])
def test_a_timed_window_lasts_its_time_though_others_move(wait, held):
    play = Play(THREE).do("A play r1", "B play r3", f"wait {wait}")
    play.game.act("C", play.view("C").legal[-1])
    assert play.counts[0] == held


def test_a_window_closes_when_the_offender_gains_cards():
    play = Play("w4 r2 | b1 b2 b3").do("A play w4", "A color red", "B challenge")
    assert play.refusal("B catch") == "too_late"


def test_a_late_call_is_good_until_someone_catches_only_where_allowed():
    assert Play(THREE).do("A play r1").refusal("A uno") == "not_two_cards"
    play = Play(THREE, preset="mattel").do("A play r1", "A uno")
    assert play.saw(ev.UnoCalled)
    assert play.refusal("B catch") == "too_late"
    assert Play(THREE, preset="mattel").do("A play r1", "B catch").refusal("A uno") == "not_two_cards"
    assert not Play("w r2 | b1", preset="mattel").do("A play w", "A uno", "A color red").game.windows


def test_a_skip_cannot_outrun_a_catch():
    play = Play("rs r2 | b1 b2 b3").do("A play rs")
    assert play.events[-1] == ev.TurnHeld("A")
    assert (play.view("A").phase, play.legal("A"), play.view().deadline) == ("held", [], None)
    assert play.do("wait 2.999").refusal("A play r2") == "turn_held"
    assert play.do("wait 0.001").view().deadline == 33
    assert play.do("A play r2").game.result.winner == "A"


def test_a_catch_begins_the_held_turn_with_the_new_cards():
    play = Play("rs g2 | b1 b2 b3", deck="r8 y8").do("A play rs", "wait 1", "B catch")
    assert play.legal("A") == ["play r8", "draw"]


def test_under_next_move_the_turn_begins_after_a_moment_and_its_move_closes_the_window():
    play = Play(THREE, preset="mattel").do("A play r1", "wait 1.499")
    assert play.refusal("B play r3") == "turn_held"
    assert play.do("wait 0.001", "B play r3").refusal("C catch") == "too_late"
    assert Play(THREE, preset="mattel").do("A play r1", "wait 20", "C catch").counts[0] == 3


def test_under_next_move_a_forced_draw_is_no_move_but_a_time_out_is():
    play = Play("r+2 r2 | b1 | y1 y2 y3", preset="mattel").do("A play r+2")
    assert play.do("B catch").counts == [3, 3, 3]
    assert Play(THREE, preset="mattel").do("A play r1", "wait 31.5").refusal("C catch") == "too_late"


def test_a_catch_takes_every_open_lapse_but_never_ones_own():
    hands = "r1 r2 | r3 b1 | r4 y1 y2"
    assert Play(hands).do("A play r1").refusal("A catch") == "own_lapse"
    assert Play(hands).do("A play r1", "B play r3", "C catch").counts == [3, 3, 3]
    play = Play(hands).do("A play r1", "B play r3", "A catch")
    assert play.counts == [1, 3, 3]
    assert play.do("B catch").counts == [3, 3, 3]


def test_a_catch_changes_no_turn_phase_stack_or_timer():
    play = Play("w4 r2 | b1 | y1").do("A play w4", "A color red", "wait 1")
    before = play.view()
    after = play.do("C catch").view()
    for field in ("turn", "phase", "pending", "decision", "deadline"):
        assert getattr(after, field) == getattr(before, field)
    assert play.do("B challenge").saw(ev.Challenged)[0].guilty


def test_being_caught_during_ones_own_turn_resets_no_timer():
    play = Play("rs g2 | b1", deck="r8 y8", preset="mattel").do("A play rs", "wait 5")
    before = play.view()
    after = play.do("B catch").view("A")
    assert (after.decision, after.deadline) == (before.decision, before.deadline)
    assert str(after.legal[0]) == "play r8"


def test_a_false_catch_costs_no_cards_and_locks_that_players_catch():
    play = Play(THREE).do("B catch")
    assert (play.events, play.counts) == ([ev.FalseCatch("B", 2)], [2, 4, 4])
    assert play.do("A play r1", "wait 1.999").refusal("B catch") == "catch_locked"
    assert play.do("wait 0.001", "B catch").counts[0] == 3
    assert Play(THREE).do("B catch", "A play r1", "C catch").counts[0] == 3


def test_losing_the_race_to_catch_locks_nothing():
    play = Play("r1 r2 | r3 b1 | y1").do("A play r1", "B catch", "wait 0.5")
    assert play.refusal("C catch") == "too_late"
    assert play.do("B play r3", "C catch").counts[1] == 3
    assert play.do("wait 1", "C catch").saw(ev.FalseCatch)


def test_the_catch_button_does_not_say_whether_there_is_a_lapse():
    called, forgot = Play(THREE).do("A uno", "A play r1"), Play(THREE).do("A play r1")
    assert called.legal("C") == forgot.legal("C") == Play(THREE).legal("C") == ["catch"]
    assert "catch" not in Play(THREE).legal("A")


def test_a_window_of_no_time_holds_nothing():
    play = Play("rs r2 | b1", settings={"uno-call.catch-window-seconds": 0})
    assert play.do("A play rs", "A play r2").game.result.winner == "A"


def test_each_timed_window_closes_at_its_own_time():
    play = Play("r1 r2 | r3 b1 | y1 y2 y3").do("A play r1", "wait 2", "B play r3", "wait 1", "C catch")
    assert play.counts == [1, 3, 3]


@pytest.mark.parametrize("answer", ["challenge", "draw"])
def test_under_next_move_answering_a_draw_four_closes_the_window(answer):
    play = Play("w4 g2 | b1 | y1 y2 y3", preset="mattel").do("A play w4", "A color red", "wait 1.5")
    assert play.do(f"B {answer}").refusal("C catch") == "too_late"
