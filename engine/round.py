"""One round, from the deal to the last card: every rule that needs no clock.

One seat, `turn`, is being asked one thing, `phase`:

    TURN       play -> (COLOR) -> next seat      draw -> DRAWN if the card fits, else next seat
    DRAWN      play -> (COLOR) -> next seat      pass -> next seat
    COLOR      color -> the wild takes effect, next seat
    STACK      play -> (COLOR) -> next seat      draw -> takes the penalty, next seat
    CHALLENGE  as STACK                          challenge -> TURN if guilty, else takes more, next seat

UNO!, catching and leaving come from any seat at any time. `push` makes a move that `legal.refusal` has let
through. `Game` adds time: it closes timed lapses and calls `time_out`.
"""

from dataclasses import dataclass

from engine import events as ev
from engine.actions import Action, Verb
from engine.cards import Card, Color, Kind
from engine.deal import Deal, Shuffler
from engine.events import Cause, Ending
from engine.seat import Seat, commonest_color, places
from engine.settings import Settings
from engine.view import Phase

FAILED_CHALLENGE_CARDS = 2
_PENALTIES = {Kind.DRAW_TWO: 2, Kind.DRAW_FOUR: 4}


@dataclass(frozen=True, slots=True)
class Accusation:
    """The latest +4, judged when it was played."""

    seat: Seat
    guilty: bool
    hand: tuple[Card, ...]


class Round:
    def __init__(self, settings: Settings, deal: Deal, shuffler: Shuffler) -> None:
        self.settings = settings
        self.rules = settings.rules
        self.seats = {player: Seat(player, hand) for player, hand in deal.hands.items()}
        self.ring = tuple(self.seats.values())
        self.active = list(self.ring)
        """Those still in the round, clockwise."""
        self.finished: list[Seat] = []
        self.leavers: list[Seat] = []
        self.pile = deal.pile
        self.discards = [deal.top]
        self.color = deal.top.color
        self.previous_color: Color | None = None
        self.clockwise = True
        self.pending = 0
        self.turn = self.active[deal.first]
        self.phase = Phase.TURN
        self.playable: tuple[Card, ...] = ()
        """Each kind of card that `turn` may play now."""
        self.asked = 0
        """Counts the decisions."""
        self.accusation: Accusation | None = None
        self.lapses: list[Seat] = []
        """Who can be caught."""
        self.ending: Ending | None = None
        self.events: list[ev.Event] = []
        """For the caller to take."""
        self.forgetful: Seat | None = None
        """Is down to one card without a call, but has yet to complete the play."""
        self._shuffler = shuffler
        self._idle_passes = 0
        self._naming_first_card = False
        self._open(deal)

    # Reading.

    @property
    def can_draw(self) -> bool:
        return bool(self.pile) or len(self.discards) > 1

    def after(self, seat: Seat) -> Seat:
        """The next seat that is still in the round."""
        ring, step = self.ring, 1 if self.clockwise else -1
        index = ring.index(seat)
        while True:
            index = (index + step) % len(ring)
            if ring[index] in self.active:
                return ring[index]

    def places(self) -> dict[str, int]:
        """As things stand: those who are out, then the fewest points, then leavers, the earliest last."""
        keys: dict[str, tuple[int, ...]] = {seat.player: (0, i) for i, seat in enumerate(self.finished)}
        keys |= {seat.player: (1, seat.points, len(seat.hand)) for seat in self.active}
        keys |= {seat.player: (2, -i) for i, seat in enumerate(self.leavers)}
        return places(keys)

    # Moving.

    def push(self, seat: Seat, action: Action) -> None:
        verb = action.verb
        if action.card:
            self._begin_move()
            self._play(seat, action.card)
        elif action.color:
            self._name(seat, action.color)
        elif verb is Verb.DRAW:
            self._draw(seat, may_play=self.rules.draw_then_play)
        elif verb is Verb.PASS:
            self._begin_move()
            self._pass(seat, idle=self.phase is Phase.TURN)
        elif verb is Verb.CHALLENGE:
            self._begin_move()
            self._challenge(seat)
        elif verb is Verb.UNO:
            self._call(seat)
        elif verb is Verb.CATCH:
            self._catch(seat)
        else:
            self._leave(seat)

    def time_out(self) -> None:
        seat = self.turn
        self.events.append(ev.TimedOut(seat.player, self.phase))
        if self.phase is Phase.COLOR:
            self._name(seat, commonest_color(seat.hand, self.previous_color))
        elif self.phase is Phase.DRAWN:
            self._pass(seat, idle=False)
        else:
            self._draw(seat, may_play=False)

    def _open(self, deal: Deal) -> None:
        """Give the first card its effect."""
        first, kind = self.turn, deal.top.kind
        if deal.top_is_spent or kind is Kind.NUMBER:
            self._ask(first, Phase.TURN)
        elif kind is Kind.SKIP:
            self._skip(first)
        elif kind is Kind.REVERSE:
            self._reverse()
            self._ask(self.after(first), Phase.TURN)
        elif kind is Kind.DRAW_TWO:
            self.pending = _PENALTIES[kind]
            self._pay(first, Cause.PENALTY)
        else:
            self._naming_first_card = True
            self._ask(first, Phase.COLOR)

    def _ask(self, seat: Seat, phase: Phase) -> None:
        self.turn, self.phase = seat, phase
        self.asked += 1
        self._find_playable()

    def _find_playable(self) -> None:
        seat, phase = self.turn, self.phase
        if phase is Phase.TURN:
            color, face = self.color, self.discards[-1].face
            fitting = [c for c in seat.hand if c.color is color or c.face == face or c.color is None]
        elif phase is Phase.DRAWN:
            fitting = seat.hand[-1:]
        elif phase is Phase.COLOR:
            fitting = []
        else:
            fitting = [card for card in seat.hand if self._stacks(card)]
        self.playable = tuple(dict.fromkeys(fitting) if len(fitting) > 1 else fitting)

    def _stacks(self, card: Card) -> bool:
        stacking = self.rules.stacking
        if not stacking.enabled or card.kind not in _PENALTIES:
            return False
        if card.kind is self.discards[-1].kind:
            return True
        if card.kind is Kind.DRAW_FOUR:
            return stacking.draw4_on_draw2
        return stacking.draw2_on_draw4 and card.color is self.color

    def _begin_move(self) -> None:
        if self.lapses and self.settings.uno_call.window == "next-move":
            self.lapses.clear()

    def _play(self, seat: Seat, card: Card) -> None:
        hand, kind = seat.hand, card.kind
        hand.remove(card)
        self.discards.append(card)
        self.events.append(ev.Played(seat.player, card, len(hand)))
        self.previous_color, self.color = self.color, card.color
        self.pending += _PENALTIES.get(kind, 0)
        self.accusation = None
        self._idle_passes = 0
        if not hand:
            self._go_out(seat, card)
            if self.ending:
                return
        elif kind is Kind.SHUFFLE_HANDS:
            self._shuffle_hands(seat)
        else:
            if kind is Kind.DRAW_FOUR and self.rules.challenge:
                guilty = any(held.color is self.previous_color for held in hand)
                self.accusation = Accusation(seat, guilty, tuple(hand))
            if len(hand) == 1 and seat.called:
                self.events.append(ev.UnoCalled(seat.player))
            elif len(hand) == 1 and self.settings.uno_call.enabled:
                self.forgetful = seat
        if card.color:
            self._take_effect(seat, card)
        else:
            self._ask(seat, Phase.COLOR)

    def _go_out(self, seat: Seat, card: Card) -> None:
        self.active.remove(seat)
        self.finished.append(seat)
        self._forget_call(seat)
        self.events.append(ev.WentOut(seat.player, len(self.finished)))
        if self.settings.game.end_mode == "all" and len(self.active) > 1:
            return
        if self.pending:
            self._give(self.after(seat), self.pending, Cause.PENALTY)
        elif card.kind is Kind.CUSTOM and self.rules.custom_wild == "draw-one":
            self._others_draw_one(seat)
        self._end(Ending.OUT)

    def _name(self, seat: Seat, color: Color) -> None:
        self.color = color
        self.events.append(ev.ColorNamed(seat.player, color))
        if self._naming_first_card:
            self._naming_first_card = False
            self._ask(seat if seat in self.active else self.after(seat), Phase.TURN)
        else:
            self._take_effect(seat, self.discards[-1])

    def _take_effect(self, seat: Seat, card: Card) -> None:
        """The play is complete: open its lapse, and move the turn on."""
        if self.forgetful:
            self.lapses.append(self.forgetful)
            self.forgetful = None
        kind = card.kind
        skips = False
        if kind is not Kind.NUMBER:
            custom = self.rules.custom_wild if kind is Kind.CUSTOM else None
            skips = kind is Kind.SKIP or custom == "skip"
            if kind is Kind.REVERSE:
                self._reverse()
                skips = self.rules.two_player_reverse_skips and len(self.active) == 2 and bool(seat.hand)
            elif custom == "draw-one":
                self._others_draw_one(seat)
        following = self.after(seat)
        if skips:
            self._skip(following)
        elif not self.pending:
            self._ask(following, Phase.TURN)
        elif self.accusation or self.rules.stacking.enabled:
            self.events.append(ev.Threatened(following.player, self.pending))
            self._ask(following, Phase.CHALLENGE if self.accusation else Phase.STACK)
        else:
            self._pay(following, Cause.PENALTY)

    def _skip(self, seat: Seat) -> None:
        self.events.append(ev.Skipped(seat.player))
        self._ask(self.after(seat), Phase.TURN)

    def _reverse(self) -> None:
        self.clockwise = not self.clockwise
        self.events.append(ev.Reversed(self.clockwise))

    def _others_from(self, seat: Seat) -> list[Seat]:
        others = [self.after(seat)]
        while len(others) < len(self.active) - (seat in self.active):
            others.append(self.after(others[-1]))
        return others

    def _others_draw_one(self, seat: Seat) -> None:
        for other in self._others_from(seat):
            self._give(other, 1, Cause.CUSTOM_WILD)

    def _shuffle_hands(self, seat: Seat) -> None:
        order = [*self._others_from(seat), seat]
        pool = [card for other in order for card in other.hand]
        self._shuffler.shuffle(pool)
        for index, other in enumerate(order):
            other.hand[:] = pool[index :: len(order)]
            other.drew_on = None
            self._forget_call(other)
        self.events.append(ev.HandsShuffled(seat.player))

    def _draw(self, seat: Seat, may_play: bool) -> None:
        self._begin_move()
        if self.pending:
            self._pay(seat, Cause.PENALTY)
        elif not self.can_draw:
            self._pass(seat, idle=True)
        else:
            (card,) = self._give(seat, 1, Cause.TURN)
            seat.drew_on = self.color
            if may_play and (card.color in (self.color, None) or card.face == self.discards[-1].face):
                self._ask(seat, Phase.DRAWN)
            else:
                self._pass(seat, idle=False)

    def _pass(self, seat: Seat, idle: bool) -> None:
        self.events.append(ev.Passed(seat.player))
        self._idle_passes = self._idle_passes + 1 if idle else 0
        if self._idle_passes >= len(self.active):
            self._end(Ending.BLOCKED)
        else:
            self._ask(self.after(seat), Phase.TURN)

    def _pay(self, seat: Seat, cause: Cause) -> None:
        """Take the whole penalty, and lose the turn."""
        self._give(seat, self.pending, cause)
        self.pending, self.accusation = 0, None
        self._ask(self.after(seat), Phase.TURN)

    def _challenge(self, seat: Seat) -> None:
        accusation = self.accusation
        assert accusation
        accused = accusation.seat
        self.events.append(ev.Challenged(seat.player, accused.player, accusation.guilty))
        if self.rules.reveal_on_challenge:
            self.events.append(ev.HandShown(seat.player, accused.player, accusation.hand))
        if not accusation.guilty:
            self.pending += FAILED_CHALLENGE_CARDS
            self._pay(seat, Cause.FAILED_CHALLENGE)
            return
        accused.bluffs += 1
        if accused in self.active:
            self._give(accused, self.pending, Cause.BLUFF)
        self.pending, self.accusation = 0, None
        self._ask(seat, Phase.TURN)

    def _give(self, seat: Seat, count: int, cause: Cause) -> tuple[Card, ...]:
        if len(self.pile) < count and len(self.discards) > 1:
            recycled = self.discards[:-1]
            del self.discards[:-1]
            self._shuffler.shuffle(recycled)
            self.pile[:0] = recycled
            self.events.append(ev.Reshuffled())
        cards = tuple(self.pile[: -count - 1 : -1])
        self.events.append(ev.Drew(seat.player, len(cards), cause))
        if cards:
            del self.pile[-len(cards) :]
            seat.hand += cards
            seat.drew_on = None
            self._forget_call(seat)
            self.events.append(ev.Received(seat.player, cards, cause))
        return cards

    def _forget_call(self, seat: Seat) -> None:
        seat.called = False
        if seat in self.lapses:
            self.lapses.remove(seat)

    def _call(self, seat: Seat) -> None:
        self._forget_call(seat)
        seat.called = True
        if seat is self.forgetful:
            self.forgetful = None
        self.events.append(ev.UnoReady(seat.player) if len(seat.hand) == 2 else ev.UnoCalled(seat.player))

    def _catch(self, seat: Seat) -> None:
        for offender in [other for other in self.lapses if other is not seat]:
            self.lapses.remove(offender)
            self.events.append(ev.Caught(offender.player, seat.player))
            self._give(offender, self.settings.uno_call.penalty_cards, Cause.CAUGHT)
            if offender is self.turn:
                self._find_playable()

    def _leave(self, seat: Seat) -> None:
        color = commonest_color(seat.hand, self.previous_color)
        if seat in self.active:
            self.active.remove(seat)
            self.leavers.append(seat)
            seat.forfeited = tuple(seat.hand)
            self.pile += seat.hand
            seat.hand.clear()
            self._shuffler.shuffle(self.pile)
            self._forget_call(seat)
            self._idle_passes = 0
            self.events.append(ev.Eliminated(seat.player))
        if len(self.active) == 1:
            self._end(Ending.OUT if self.finished else Ending.LAST_PLAYER)
        elif seat is self.turn and self.phase is Phase.COLOR:
            self.forgetful = None
            self._name(seat, color)
        elif seat is self.turn:
            self.pending, self.accusation = 0, None
            self._ask(self.after(seat), Phase.TURN)

    def _end(self, ending: Ending) -> None:
        self.ending, self.phase = ending, Phase.OVER
        self.pending, self.accusation, self.playable = 0, None, ()
        self.lapses.clear()
