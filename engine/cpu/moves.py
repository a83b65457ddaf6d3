"""Moves that every level needs."""

from engine.actions import DRAW, PASS, Action
from engine.cards import Card, Kind
from engine.view import Phase, Sight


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
