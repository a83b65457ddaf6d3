"""The stable interface, used as another program would: with no other import."""

import random

import pytest

import engine
from engine import PRESETS, Action, Card, Color, GameEnded, Refused, Settings, Table


def dealt(settings=PRESETS["crossplay"]):
    table = Table(settings.override({"game.countdown-seconds": 0, "cpu.enabled": False}), random.Random(1))
    for player in "abc":
        table.join(player, 0)
    table.start("a", 0)
    return table


def test_no_promised_name_goes_away():
    promised = {"PRESETS", "Action", "Card", "Color", "GameEnded", "Refused", "Settings", "Table", "View"}
    assert promised <= set(engine.__all__) <= set(vars(engine))


def test_the_promised_names_are_enough_to_play_a_game_and_learn_who_won():
    table, now, ended = dealt(), 0, []
    (refused,) = table.act("d", Action.parse("draw"), now)
    assert isinstance(refused, Refused)
    assert (refused.to, refused.reason) == ("d", "not_seated")
    for _ in range(2000):
        view = table.view(table.view(None).turn)
        if view.phase == "over":
            break
        if view.phase == "held":
            now = table.deadline
        events = table.tick(now) if view.phase == "held" else table.act(view.turn, view.legal[0], now)
        ended += [event for event in events if isinstance(event, GameEnded)]
    (result,) = ended
    assert (result.ending, table.view(result.winner).hand) == ("out", ())
    assert result.standings[0].player == result.winner


def test_an_action_made_of_plain_words_is_that_action():
    table = dealt()
    player = table.view(None).turn
    table.act(player, Action("draw"), 0)
    assert len(table.view(player).hand) == 8
    assert Action("color", color="red").color is Color.RED


@pytest.mark.parametrize(
    "parts",
    [
        ("dance",),
        ("play",),
        ("play", "r7"),
        ("color",),
        ("color", None, "pink"),
        ("uno", Card.parse("r7")),
        ("catch", None, Color.RED),
        ("play", Card.parse("w"), Color.RED),
    ],
)
def test_an_action_that_is_no_move_cannot_be_made(parts):
    with pytest.raises(ValueError, match="not a"):
        Action(*parts)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("rules.stacking", False),
        ("rules.challenge", "off"),
        ("game.end-mode", "All"),
        ("game.hand-size", 7.5),
        ("game.hand-size", True),
        ("game.hand-size", 0),
        ("game.min-players", 1),
        ("game.max-players", 11),
        ("game.target-score", "500"),
        ("uno-call.penalty-cards", -2),
        ("turn-timer.turn-seconds", None),
        ("turn-timer.turn-seconds", float("inf")),
        ("game.result-seconds", float("nan")),
        ("cpu.difficulty", "expert"),
    ],
)
def test_a_value_that_no_game_can_use_is_refused_by_its_key(key, value):
    with pytest.raises(ValueError, match=key):
        Table(Settings().override({key: value}))
