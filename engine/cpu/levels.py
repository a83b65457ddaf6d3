"""The CPU levels. A decision is a function of a `Sight` and random numbers, so it knows no hidden card."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from engine.actions import CHALLENGE, Action
from engine.cards import COLORS, Card, Kind
from engine.cpu.hard import play_hard
from engine.cpu.moves import honest_cards, without_playing
from engine.seat import commonest_color
from engine.view import Phase, Sight

SHORT_HAND = 2
"""Normal attacks a next player who holds no more than this. It spends a +4 only on a last card."""
SUSPICIOUS_HAND = 8
"""Normal may challenge a player who kept this many cards, yet claims to lack a colour."""
SUSPICION = 0.25


@dataclass(frozen=True, slots=True)
class Level:
    decide: Callable[[Sight, Random], Action]
    calls: float
    """The chance of remembering to call UNO!."""
    catches: float
    """The chance of noticing a lapse."""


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
    next_holds = sight.opponents[0]

    def merit(card: Card) -> tuple[int, ...]:
        if card.color is None:
            return card.kind is Kind.DRAW_FOUR and next_holds == 1, False, -card.face
        attack = card.kind is not Kind.NUMBER and next_holds <= SHORT_HAND
        # A +2 is worth more as an answer to someone else's.
        return attack, True, card.kind is not Kind.DRAW_TWO, colors.count(card.color), card.points

    return Action.play(max(cards, key=merit))


LEVELS: Mapping[str, Level] = {
    "random": Level(play_at_random, calls=1, catches=0),
    "easy": Level(play_at_random, calls=0.5, catches=0.1),
    "normal": Level(play_normal, calls=1, catches=0.85),
    "hard": Level(play_hard, calls=1, catches=1),
}
