"""The CPU levels. A decision is a function of a `Sight` and random numbers, so it knows no hidden card."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from engine.actions import CHALLENGE, DRAW, PASS, Action
from engine.cards import COLORS, Card, Kind
from engine.seat import commonest_color
from engine.view import Phase, Sight

SHORT_HAND = 2
"""Normal attacks a next player who holds no more than this."""
SUSPICIOUS_HAND = 8
"""Normal may challenge a player who kept this many cards, yet claims to lack a colour."""
SUSPICION = 0.25
_ATTACKS = (Kind.DRAW_TWO, Kind.DRAW_FOUR, Kind.SKIP, Kind.REVERSE)


@dataclass(frozen=True, slots=True)
class Level:
    decide: Callable[[Sight, Random], Action]
    calls: float
    """The chance of remembering to call UNO!."""
    catches: float
    """The chance of noticing a lapse."""


def honest_cards(sight: Sight) -> tuple[Card, ...]:
    """The playable cards, less a +4 that would be a bluff."""
    for card in sight.playable:
        if card.kind is Kind.DRAW_FOUR and any(held.color is sight.color for held in sight.hand):
            return tuple(other for other in sight.playable if other is not card)
    return sight.playable


def without_playing(sight: Sight) -> Action:
    if sight.pending or (sight.can_draw and sight.phase is Phase.TURN):
        return DRAW
    return PASS


def play_at_random(sight: Sight, rng: Random) -> Action:
    if sight.phase is Phase.COLOR:
        return Action.name(rng.choice(COLORS))
    cards = honest_cards(sight)
    return Action.play(rng.choice(cards)) if cards else without_playing(sight)


def play_normal(sight: Sight, rng: Random) -> Action:
    if sight.phase is Phase.COLOR:
        return Action.name(commonest_color(sight.hand, sight.previous_color))
    cards = honest_cards(sight)
    if not cards:
        suspicious = sight.accused_bluffs or sight.accused_cards >= SUSPICIOUS_HAND
        if sight.phase is Phase.CHALLENGE and suspicious and rng.random() < SUSPICION:
            return CHALLENGE
        return without_playing(sight)
    if len(cards) == 1:
        return Action.play(cards[0])
    colors = [card.color for card in sight.hand]
    attack = sight.opponents[0] <= SHORT_HAND

    def merit(card: Card) -> tuple[bool, int, int]:
        length = colors.count(card.color) if card.color else 0
        return attack and card.kind in _ATTACKS, length, -card.face if card.color is None else card.points

    return Action.play(max(cards, key=merit))


LEVELS: Mapping[str, Level] = {
    "random": Level(play_at_random, calls=1, catches=0),
    "easy": Level(play_at_random, calls=0.5, catches=0.1),
    "normal": Level(play_normal, calls=1, catches=0.85),
    "hard": Level(play_normal, calls=1, catches=1),
}
