"""The hard level: describe each possible move by a few features, and make the one whose weighted sum is best.

Features say what is at stake, from the cards that are still unseen; how much each matters was learned by
scripts/tune_cpu.py, once for two players and once for more.
"""

from collections.abc import Mapping, Sequence
from math import log
from random import Random
from typing import TypeAlias

from engine.actions import CHALLENGE, Action
from engine.cards import COLORS, Card, Color, Kind, full_deck
from engine.cpu.moves import without_playing
from engine.cpu.weights import CROWD, HEADS_UP
from engine.view import Phase, Sight

Features: TypeAlias = dict[str, float]

LONGEST_RUN = 6
"""Hands up to this size are searched for a way out in one turn. The search is exponential in it."""
SHUFFLE_GAP = 3
"""Shuffle Hands is played as soon as the leader is this many cards ahead."""
_SHUFFLE_HANDS = Card.parse("ws")
_PER_COLOR = 25
_DRAWS = (Kind.DRAW_TWO, Kind.DRAW_FOUR)


def play_hard(sight: Sight, rng: Random) -> Action:
    if not sight.playable and sight.phase not in (Phase.COLOR, Phase.CHALLENGE):
        return without_playing(sight)
    # Shuffle Hands is not in the deck that the weights were tuned on. It evens the hands out.
    if _SHUFFLE_HANDS in sight.playable and len(sight.hand) - 1 >= min(sight.opponents) + SHUFFLE_GAP:
        return Action.play(_SHUFFLE_HANDS)
    weights = HEADS_UP if len(sight.opponents) == 1 else CROWD
    return max(options(sight), key=lambda option: merit(option[1], weights))[0]


def merit(features: Features, weights: Mapping[str, float]) -> float:
    return sum([weights.get(name, 0) * value for name, value in features.items()])


def options(sight: Sight) -> list[tuple[Action, Features]]:
    """Every move that takes the turn on."""
    count = _Count(sight)
    if sight.phase is Phase.COLOR:
        return [(Action.name(color), count.naming(color)) for color in COLORS]
    found = [(Action.play(card), count.playing(card)) for card in sight.playable]
    found.append((without_playing(sight), count.holding()))
    if sight.phase is Phase.CHALLENGE:
        found.append((CHALLENGE, count.challenging()))
    return found


class _Count:
    """The cards as one seat can count them."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.held = [card.color for card in sight.hand]
        seen = sight.hand + sight.discards
        self.seen_colors = [card.color for card in seen]
        self.seen_faces = [card.face for card in seen]
        self.unseen = max(1, len(full_deck(sight.rules.extra_wilds)) - len(seen))
        self.threat = 1 / sight.opponents[0]
        self.keepers: tuple[Kind, ...] = ()
        """The kinds of card after which this seat moves again, unless the other stacks."""
        if len(sight.opponents) == 1:
            reverse = (Kind.REVERSE,) if sight.rules.two_player_reverse_skips else ()
            self.keepers = (Kind.SKIP, *_DRAWS, *reverse)

    def share(self, color: Color | None) -> float:
        """Of the unseen cards."""
        return (_PER_COLOR - self.seen_colors.count(color)) / self.unseen

    def playing(self, card: Card) -> Features:
        sight, kind, threat = self.sight, card.kind, self.threat
        rest = list(sight.hand)
        rest.remove(card)
        features: Features = {}
        if len(rest) < LONGEST_RUN and self._runs_out(card, rest):
            features["runs_out"] = 1
        if card.color:
            same_color = self.held.count(card.color) - 1
            same_face = (8 if card.face else 4) - self.seen_faces.count(card.face)
            features["color_held"] = same_color / (len(rest) or 1)
            features["color_emptied"] = not same_color
            features["color_unseen"] = 4 * self.share(card.color)
            features["face_unseen"] = 8 * same_face / self.unseen
            features["face_held"] = any(other.face == card.face for other in rest)
            features["color_kept"] = card.color is sight.color
        else:
            features["wild"] = 1
            features["wild_threat"] = threat
            features["wild_spare"] = self.held.count(None) > 1
            features["wild_late"] = 1 / len(sight.hand)
        if kind is Kind.NUMBER:
            return features
        if kind in _DRAWS:
            features[kind.value] = 1
            features["draw_threat"] = threat
            features["draw_backed"] = sight.rules.stacking.enabled and any(c.kind in _DRAWS for c in rest)
            if kind is Kind.DRAW_FOUR and sight.rules.challenge and sight.color in self.held:
                features["bluff"] = 1
                features["bluff_size"] = len(rest) / 7
        elif card.color:
            features["turn_card"] = 1
            # Who moves next instead: the previous player after a Reverse, the one after next after a Skip.
            instead = sight.opponents[-1 if kind is Kind.REVERSE else 1 % len(sight.opponents)]
            features["turn_threat"] = threat - (0 if self.keepers else 1 / instead)
        if kind in self.keepers and card.color:
            followers = [other for other in rest if other.color and _follows(other, card)]
            features["chain"] = bool(followers)
            features["chain_on"] = any(other.kind in self.keepers for other in followers)
        return features

    def _runs_out(self, card: Card, rest: Sequence[Card]) -> bool:
        """Whether the whole hand can follow `card` without the other player getting a turn."""
        if not rest:
            return True
        return card.kind in self.keepers and any(
            _follows(following, card) and self._runs_out(following, [*rest[:i], *rest[i + 1 :]])
            for i, following in enumerate(rest)
        )

    def holding(self) -> Features:
        if self.sight.pending:
            return {"take": 1, "take_size": self.sight.pending / 4}
        keeps_drawn = self.sight.phase is Phase.DRAWN
        return {"keep" if keeps_drawn else "draw": 1, "hold_threat": 1 / min(self.sight.opponents)}

    def naming(self, color: Color) -> Features:
        cards = [card for card in self.sight.hand if card.color is color]
        return {
            "name_held": len(cards) / (len(self.held) or 1),
            "name_any": bool(cards),
            "name_actions": sum(card.kind is not Kind.NUMBER for card in cards),
            "name_unseen": 4 * self.share(color),
            "name_same": color is self.sight.previous_color,
        }

    def challenging(self) -> Features:
        sight = self.sight
        lacks_color = max(0.01, (1 - self.share(sight.previous_color)) ** sight.accused_cards)
        return {
            **self.holding(),
            "challenge": 1,
            "challenge_odds": -log(lacks_color),
            "challenge_stake": sight.pending / 4 - 1,
            "challenge_last_chance": sight.accused_cards == 1,
            "challenge_known_bluffer": sight.accused_bluffs > 0,
            "challenge_same_color": sight.color is sight.previous_color,
        }


def _follows(card: Card, top: Card) -> bool:
    """One's own wild takes any card, since one names the colour."""
    return top.color is None or card.color in (top.color, None) or card.face == top.face
