"""`uno-proxy replay`: play a game record back."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from config import ConfigError
from engine import events as ev
from engine import replay as playback
from engine.cards import Card
from proxy import records

_CAUSES = {
    ev.Cause.TURN: "",
    ev.Cause.PENALTY: " as a penalty",
    ev.Cause.BLUFF: " for bluffing",
    ev.Cause.FAILED_CHALLENGE: " for the failed challenge",
    ev.Cause.CAUGHT: " for not calling UNO!",
    ev.Cause.CUSTOM_WILD: " for the wild",
}


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A game record, in YAML or JSON.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print only the final state, as JSON.")] = False,
) -> None:
    """Play a game record back, and show the result."""
    try:
        contents = records.load(file)
    except ConfigError as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    outcome = playback.replay(contents.record)
    typer.echo(json.dumps(_state(outcome)) if as_json else "\n".join(_story(contents, outcome)))


def _state(outcome: playback.Outcome) -> dict[str, object]:
    return {
        "turn": outcome.turn,
        "top": outcome.top.code,
        "color": outcome.color,
        "pending": outcome.pending,
        "hands": {player: [card.code for card in hand] for player, hand in outcome.hands.items()},
        "refused": list(outcome.refused),
        "winner": outcome.winner,
        "points": outcome.points,
    }


def _story(contents: records.RecordFile, outcome: playback.Outcome) -> Iterator[str]:
    def name(player: str) -> str:
        return f"{contents.names[player]} ({player})" if player in contents.names else player

    effects: dict[int, list[str]] = defaultdict(list)
    for index, event in outcome.events:
        if words := _words(event, name):
            effects[index].append(words)
    for index, reason in outcome.refused.items():
        effects[index].append(f"refused: {reason.replace('_', ' ')}")
    yield from effects[-1]
    for index, move in enumerate(contents.record.moves):
        if effects[index]:
            yield f"{index:>4}  {records.move_text(move):<16}  {'; '.join(effects[index])}"

    yield ""
    color = outcome.color or "not named"
    yield f"Top card {outcome.top.code}, colour {color}, stacked penalty {outcome.pending}"
    for player, hand in outcome.hands.items():
        yield f"{name(player)}: {_codes(hand) or 'no cards'}"
    if outcome.turn:
        yield f"{name(outcome.turn)} is to move"
    if outcome.winner:
        yield f"{name(outcome.winner)} wins, with {outcome.points} points in the other hands"


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def _words(event: ev.Event, name: Callable[[str], str]) -> str | None:
    match event:
        case ev.DealerChosen(dealer):
            return f"{name(dealer)} deals"
        case ev.RoundStarted(number, top):
            return f"Round {number} starts on {top.code}"
        case ev.TimedOut(player):
            return f"{name(player)} runs out of time"
        case ev.Played(player, card, left):
            return f"{name(player)} plays {card.code}, {left} left"
        case ev.ColorNamed(player, color):
            return f"{name(player)} names {color}"
        case ev.Received(player, cards, cause):
            return f"{name(player)} draws {_codes(cards)}{_CAUSES[cause]}"
        case ev.Drew(player, 0):
            return f"{name(player)} draws nothing"
        case ev.Passed(player):
            return f"{name(player)} passes"
        case ev.Skipped(player):
            return f"{name(player)} is skipped"
        case ev.Reversed(clockwise):
            return f"play turns {'clockwise' if clockwise else 'anticlockwise'}"
        case ev.Threatened(player, pending):
            return f"{name(player)} faces {pending}"
        case ev.Challenged(_, accused, guilty):
            return f"{name(accused)} was {'bluffing' if guilty else 'honest'}"
        case ev.HandsShuffled():
            return "the hands are shuffled"
        case ev.Reshuffled():
            return "the discards are reshuffled"
        case ev.UnoReady(player):
            return f"{name(player)} will call UNO!"
        case ev.UnoCalled(player):
            return f"{name(player)} calls UNO!"
        case ev.Caught(player):
            return f"{name(player)} is caught"
        case ev.FalseCatch():
            return "nobody can be caught"
        case ev.Eliminated(player):
            return f"{name(player)} leaves"
        case ev.RoundEnded(number, _, winner, points):
            return f"round {number} goes to {name(winner)}, for {points} points"
    return None
