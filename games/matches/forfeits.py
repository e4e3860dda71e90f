"""Who has left a match that binds them to stay. Pure policy."""

from datetime import datetime

from games.engine import Move, State, apply
from games.engine.standing import leaders
from games.matches import timing
from games.matches.choices import Actor, Kind
from games.matches.models import MatchEvent
from games.matches.players import Player
from games.matches.snapshot import Snapshot


def left_at(player: Player) -> datetime | None:
    """A closed page counts only once it has cost a turn, since some have no socket at all."""
    return player.away_since or (player.offline_since if player.missed_turns else None)


def absentees(match: Snapshot, now: datetime) -> list[Player]:
    """Those who would forfeit if the match ended now, the first to have left first."""
    if not match.binding:
        return []
    left = {player: at for player in match.people if (at := left_at(player))}
    absent = [p for p, at in left.items() if p.away_since or now - at >= timing.SIGNAL_LOSS]
    return sorted(absent, key=left.__getitem__)


def before_the_end(match: Snapshot, last: MatchEvent) -> list[Player]:
    """Who forfeits before this last entry. Never an opponent of one who resigns, who would win."""
    absent = [player for player in absentees(match, last.at) if player.seat_id != last.seat_id]
    if last.kind != Kind.RESIGN:
        return absent
    return [one for one in absent if any(p.seat_id == last.seat_id for p in match.side_of(one))]


def spared_by(match: Snapshot, leaver: Player, entry: MatchEvent) -> Player | None:
    """The partner who keeps their rating, though this resignation loses the match for both."""
    partner = match.partner_of(leaver)
    if not partner or partner in absentees(match, entry.at):
        return None
    # A friend could leave on request, and anyone might leave a match that is being lost.
    is_drawn_by_lot = match.paired and not match.is_rematch
    is_let_down = is_drawn_by_lot and partner.color in leaders(match.log.state)
    is_blameless = entry.actor == Actor.STAFF or (entry.actor == Actor.CLOCK and is_let_down)
    return partner if is_blameless else None


def awaited(match: Snapshot) -> Player | None:
    """Whoever has left the side on turn, if it could finish with the die in hand."""
    if not (match.binding and match.on_turn):
        return None
    left = next(filter(left_at, match.side_of(match.on_turn)), None)
    state = match.log.state
    return left if left and any(finishes(state, pawn) for pawn in state.movable) else None


def finishes(state: State, pawn: int) -> bool:
    assert state.turn is not None
    return apply(state, Move(state.turn, pawn)).finishes
