"""Leaving a round."""

from engine import events as ev
from tests.engine.helpers import Play

FOUR = "r1 | b1 b2 | y9 w | g1 g2"


def test_a_leaver_is_eliminated_ranks_by_when_and_their_points_still_count():
    play = Play(FOUR)
    pile = play.view().draw_pile
    assert play.do("B leave", "C leave").view().draw_pile == pile + 4
    assert play.refusal("B catch") == play.refusal("B leave") == "not_playing"
    assert play.do("A play r1").saw(ev.RoundEnded)[0].points == 3 + 59 + 3
    assert play.places == {"A": 1, "D": 2, "C": 3, "B": 4}
    assert [standing.left for standing in play.game.result.standings] == [False, False, True, True]


def test_a_leavers_cards_are_shuffled_in():
    tops = {Play(FOUR, seed=seed).do("C leave").round.pile[-1] for seed in range(20)}
    assert len(tops) > 5


def test_leaving_on_ones_turn_passes_it_on_in_the_current_direction_with_a_fresh_timer():
    play = Play("rr r1 r2 | b1 | y1 | g1").do("A play rr", "wait 20", "D leave")
    assert (play.turn, play.view().deadline) == ("C", 50)


def test_leaving_off_turn_disturbs_nothing():
    play = Play(FOUR).do("wait 20", "B leave")
    assert (play.turn, play.view().next, play.view().deadline, play.view().decision) == ("A", "C", 30, 1)


def test_leaving_before_naming_a_colour_names_the_time_out_colour():
    """smogon/pokemon-showdown#3385"""
    play = Play("w g1 | b1 | y1").do("A play w", "A leave")
    assert (play.view().color, play.turn, play.view().phase) == ("green", "B", "turn")
    assert not play.game.windows


def test_a_leavers_draw_four_still_lands():
    play = Play("w4 g1 g2 | b1 | y1").do("A play w4", "A leave", "B draw")
    assert (play.counts, play.turn) == ([0, 5, 1], "C")


def test_a_leaving_victim_drops_the_stack():
    play = Play("r+2 g1 g2 | b1 | y1").do("A play r+2", "B leave")
    assert (play.turn, play.view().phase, play.view().pending) == ("C", "turn", 0)


def test_a_leavers_verdict_stands_and_if_guilty_nobody_draws():
    moves = ("A play w4", "A color blue", "A leave", "B challenge")
    guilty, honest = Play("w4 r1 r2 | b1 | y1").do(*moves), Play("w4 g1 g2 | b1 | y1").do(*moves)
    assert (guilty.counts, guilty.turn) == ([0, 1, 1], "B")
    assert (honest.counts, honest.turn) == ([0, 7, 1], "C")


def test_a_leavers_lapse_stops_holding_the_turn():
    play = Play("r1 r2 | b1 | y1", preset="mattel").do("A play r1", "A leave")
    assert (play.turn, play.view().phase) == ("B", "turn")


def test_the_last_player_left_wins():
    result = Play(FOUR).do("A leave", "B leave", "D leave").game.result
    assert (result.winner, result.ending) == ("C", "last_player")
