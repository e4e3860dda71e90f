"""Who is looking at a table, and what part they have in its turn."""

from datetime import datetime
from typing import NamedTuple

from games.matches import absence
from games.matches.players import Player
from games.matches.snapshot import Snapshot


class Role(NamedTuple):
    """Viewers who have the same role see the same status, buttons and board."""

    name: str
    away_since: datetime | None = None

    @property
    def acts(self) -> bool:
        return self.name in ("acting", "acting for one of several")


class Viewer(NamedTuple):
    user_id: int | None
    me: Player | None
    role: Role
    hand: tuple[Player, ...] = ()  # the seats that they play
    can_stand_in_for: tuple[Player, ...] = ()

    @classmethod
    def of(cls, match: Snapshot, user_id: int | None) -> "Viewer":
        me = match.player(user_id)
        if match.on_turn is None:
            return cls(user_id, me, Role("watching"))
        hand, offered = tuple(match.hand(user_id)), tuple(absence.can_stand_in_for(match, user_id))
        # The last person's stand-in would have nothing to do, since the match then waits.
        if offered and sum(not player.away_since for player in match.people) < 2:
            offered = ()
        if hand and match.paused_at:
            role = Role("paused")
        elif hand and all(player.away_since for player in hand):
            role = Role("away", hand[0].away_since)
        else:
            role = Role(_role(match, match.on_turn, user_id, me, hand, offered))
        return cls(user_id, me, role, hand, offered)


def _role(
    match: Snapshot,
    on_turn: Player,
    user_id: int | None,
    me: Player | None,
    hand: tuple[Player, ...],
    can_stand_in_for: tuple[Player, ...],
) -> str:
    if on_turn in hand:
        if on_turn.away_since:
            return "stood in for"
        return "acting for one of several" if on_turn.is_guest or len(hand) > 1 else "acting"
    if on_turn in can_stand_in_for:
        return "may stand in"
    if hand:
        return "waiting"
    if user_id is None:
        return "may join" if match.welcomes_spectators else "visiting"
    if me is None:
        spectator = match.spectators.get(user_id)
        return "watching" if match.binding else (spectator and spectator.wish) or "may ask"
    if me.color in match.log.state.finished:
        return "finished"
    return "forfeited" if me.walked_out_at else "resigned"
