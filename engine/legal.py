"""Which moves a round allows, and why it refuses the others. Nothing here changes anything."""

from engine.actions import CHALLENGE, DRAW, PASS, Action, Reason, Verb
from engine.cards import COLORS
from engine.round import Round
from engine.seat import Seat
from engine.view import Phase


def turn_moves(current: Round) -> tuple[Action, ...]:
    """What the player to move can do to move the round on."""
    if current.phase is Phase.OVER:
        return ()
    if current.phase is Phase.COLOR:
        return tuple(map(Action.name, COLORS))
    plays = tuple(map(Action.play, current.playable))
    if current.phase is Phase.CHALLENGE:
        return (*plays, DRAW, CHALLENGE)
    if current.phase is Phase.STACK or (current.phase is Phase.TURN and current.can_draw):
        return (*plays, DRAW)
    return (*plays, PASS)


def refusal(current: Round, seat: Seat, action: Action) -> Reason | None:
    """Whether a catch finds anything is not judged here, since a false one is a move too."""
    verb = action.verb
    if current.phase is Phase.OVER:
        return Reason.NO_GAME
    if seat not in current.active and seat is not current.turn:
        return Reason.NOT_PLAYING
    if verb is Verb.LEAVE:
        return None
    if verb in (Verb.UNO, Verb.CATCH):
        return _call_refusal(current, seat, verb)
    if seat is not current.turn:
        return Reason.NOT_YOUR_TURN
    # With nothing left to draw, only Pass is offered, but a draw means the same.
    if action in turn_moves(current) or (verb is Verb.DRAW and current.phase is Phase.TURN):
        return None
    return _turn_refusal(current, action)


def _call_refusal(current: Round, seat: Seat, verb: Verb) -> Reason | None:
    if not current.settings.uno_call.enabled:
        return Reason.UNO_OFF
    if not seat.hand:
        return Reason.NOT_PLAYING
    if verb is Verb.CATCH:
        return Reason.OWN_LAPSE if current.lapses == [seat] else None
    if seat.called:
        return Reason.ALREADY_CALLED
    late = current.settings.uno_call.late_call and (seat in current.lapses or seat is current.forgetful)
    return None if late or len(seat.hand) == 2 else Reason.NOT_TWO_CARDS


def _turn_refusal(current: Round, action: Action) -> Reason:
    if current.phase is Phase.COLOR:
        return Reason.NAME_A_COLOR
    if action.verb is Verb.COLOR:
        return Reason.NO_COLOR_ASKED
    if action.verb is Verb.CHALLENGE:
        return Reason.NOTHING_TO_CHALLENGE
    if action.card and action.card not in current.turn.hand:
        return Reason.NOT_IN_HAND
    if current.phase in (Phase.STACK, Phase.CHALLENGE):
        return Reason.FACING_PENALTY
    if current.phase is Phase.DRAWN:
        return Reason.ONLY_DRAWN_CARD if action.card else Reason.ALREADY_DREW
    return Reason.NO_MATCH if action.card else Reason.DRAW_FIRST
