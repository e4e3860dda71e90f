"""What a player can ask for, and whether they may."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import State
from games.matches import forfeits, friendly, length
from games.matches.choices import Kind, Status
from games.matches.errors import EarlyError, RefusedError, StaleError
from games.matches.players import Player
from games.matches.snapshot import Snapshot


class Action(NamedTuple):
    kind: Kind
    seq: int | None = None  # the length of the log on the board that it answers
    pawn: int | None = None
    player_seed: str = ""
    seat_id: int | None = None  # which seat resigns, if not the user's own


def entitled(match: Snapshot, user_id: int, action: Action) -> Player:
    """Return the seat that acts. Refuse in a player's words, before any die is cast."""
    own = match.player(user_id)
    hand = {player.seat_id: player for player in match.hand(user_id)}
    if own is None and not hand:
        raise RefusedError(_("You are watching this match. Only its players can act."))
    if action.kind != Kind.RESIGN and action.seq != match.log.seq:
        if action.kind == Kind.TAKE_BACK and not (match.log.retries and match.log.state.die):
            raise RefusedError(_("Too late. Play has gone on."))
        raise StaleError
    if match.on_turn is None:
        waiting = match.status == Status.WAITING
        raise RefusedError(_("The match has not started.") if waiting else _("The match is over."))
    if own and not hand and own.color in match.log.state.finished:
        raise RefusedError(_("You have finished. The others are playing on."))
    if not hand:
        raise RefusedError(_("You have resigned from this match."))
    if action.kind == Kind.RESIGN:
        if player := hand.get(action.seat_id or (own.seat_id if own else 0)):
            return player
        raise RefusedError(_("That seat has resigned or finished already, or is not yours."))
    if match.paused_at:
        raise RefusedError(_("The match is paused."))
    if action.kind == Kind.TAKE_BACK:
        if (mover := friendly.may_take_back(match)) and mover.seat_id in hand:
            return mover
        raise RefusedError(_("There is no move that you can take back."))
    if length.is_up(match.log):  # the stop is on its way
        raise StaleError
    if match.on_turn.seat_id not in hand:
        raise RefusedError(_("It is not your turn."))
    _check_turn(match.log.state, action, match.ready_at)
    awaited = forfeits.awaited(match)
    if (
        awaited
        and awaited != match.on_turn
        and forfeits.finishes(match.log.state, action.pawn or 0)
    ):
        wait = _("Wait for %(name)s. Your team cannot win while they are away.")
        raise RefusedError(wait % {"name": awaited.name})
    return match.on_turn


def _check_turn(state: State, action: Action, ready_at: datetime) -> None:
    if action.kind == Kind.MOVE:
        if action.pawn not in state.movable:
            raise RefusedError(_("That pawn cannot move.") if state.die else _("Roll first."))
    elif state.die:
        raise RefusedError(_("You have rolled. Now move a pawn."))
    elif (wait := (ready_at - timezone.now()).total_seconds()) > 0:
        raise EarlyError(wait)
