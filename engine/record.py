"""A game as a value: how it was dealt, and every move and pause. `engine.replay` plays one back."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.actions import Action
from engine.cards import Card
from engine.settings import Settings


@dataclass(frozen=True, slots=True)
class Move:
    player: str
    action: Action


@dataclass(frozen=True, slots=True)
class Wait:
    """A game's clock counts whole milliseconds, so that a replay meets every deadline exactly."""

    milliseconds: int


@dataclass(frozen=True, slots=True)
class Position:
    """A round that is set up instead of dealt. The first player moves first, clockwise."""

    hands: Mapping[str, tuple[Card, ...]]
    top: Card
    """A coloured card whose effect is already spent."""
    deck: tuple[Card, ...] = ()
    """Drawn first, in this order. All other cards follow, shuffled by the seed."""


@dataclass(frozen=True, slots=True)
class Record:
    settings: Settings
    seed: int
    players: tuple[str, ...]
    """Clockwise."""
    moves: tuple[Move | Wait, ...]
    """Time-outs are not listed: the waits bring them about again."""
    position: Position | None = None
