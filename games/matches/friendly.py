"""What people may do for and to each other in a match that binds nobody. Pure policy."""

from datetime import datetime

from games.engine import Color, Move
from games.engine.movement import distinct_moves
from games.matches import timing
from games.matches.choices import Actor, Clock
from games.matches.players import Player
from games.matches.snapshot import Snapshot

MAX_RETRIES = 3  # with one die, or a log could grow for ever


def applies(match: Snapshot) -> bool:
    return match.on_turn is not None and not match.binding


def is_here(player: Player) -> bool:
    return player.connected and not player.away_since


def acting_host(match: Snapshot) -> int | None:
    """The host while they are here and playing, and else the next such person clockwise."""
    at: dict[Color | None, int] = {color: n for n, color in enumerate(match.log.state.colors)}
    start = next((at.get(p.color, 0) for p in match.players if p.user_id == match.host_id), 0)
    in_order = sorted(
        match.people, key=lambda p: (not is_here(p), (at.get(p.color, 0) - start) % len(at))
    )
    return in_order[0].owner_id if in_order else None


def is_slow(match: Snapshot, now: datetime) -> bool:
    """Whether it is played a turn now and then, so that being elsewhere is no sign of leaving."""
    if match.clock != Clock.NO_RUSH or len({p.owner_id for p in match.people if p.connected}) > 1:
        return False
    return not match.together_at or now - match.together_at > timing.SITTING


def has_left(match: Snapshot, player: Player, now: datetime) -> bool:
    """Whether the host may find someone else for this seat."""
    if player.away_since:
        return True
    if player.connected:
        return False
    is_long_awaited = player == match.on_turn and now - match.ready_at >= timing.TO_WAIT_FOR
    return not is_slow(match, now) or (is_long_awaited and not match.paused_at)


def idle_since(match: Snapshot) -> datetime | None:
    """Since when everyone has been at the table, waiting for the person on turn."""
    on_turn = match.on_turn
    if not on_turn or match.binding or match.paused_at or on_turn.bot or on_turn.away_since:
        return None
    if not all(player.connected or player.away_since for player in match.people):
        return None
    return max(match.ready_at, match.arrival_at or match.ready_at)


def may_take_back(match: Snapshot) -> Player | None:
    """Whoever has just chosen a pawn, if that can still be undone."""
    log = match.log
    if not (match.allows_taking_back and log.recent and log.state.turn):
        return None
    before, move, step, actor = log.recent[-1]
    if type(move) is not Move or actor != Actor.PLAYER or step.finishes:
        return None
    mover = match.at_seat(move.color)
    is_theirs = mover and mover.since != log.length and not mover.away_since
    had_a_choice = len(distinct_moves(before)) > 1 and log.retries < MAX_RETRIES
    return mover if is_theirs and had_a_choice and not match.paused_at else None
