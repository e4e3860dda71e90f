"""Reading a match: its row, its seats and the replay of its log, as one immutable value."""

from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from games.engine import Color, Rules, start
from games.engine.board import SEATING
from games.matches.log import Log
from games.matches.models import OPEN, DiceSecret, Match, Status


class Player(NamedTuple):
    seat_id: int
    user_id: int
    name: str
    color: Color | None  # None until the match starts


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Compared by identity, which makes it a cheap key for whatever is drawn from it."""

    match_id: int
    code: str
    revision: int
    status: Status
    host_id: int
    seat_count: int
    players: tuple[Player, ...]  # in the order in which they sat down
    log: Log
    commitment: str
    revealed_secret: str | None

    def player(self, user_id: int | None) -> Player | None:
        return next((player for player in self.players if player.user_id == user_id), None)

    @property
    def rules(self) -> Rules:
        return self.log.state.rules

    @property
    def names(self) -> dict[Color, str]:
        return {player.color: player.name for player in self.players if player.color}


# Only ever a shortcut: emptying it changes nothing but the number of entries replayed.
_cache: LRUCache[str, Snapshot] = LRUCache(maxsize=2000)
_lock = Lock()


def load(code: str, *, at_least: int | None = None) -> Snapshot:
    """Return the match as it is now, or raise Match.DoesNotExist.

    A caller that knows which revision it needs is spared the database if that one is cached.
    Never call this inside a transaction: the cache must hold only what is committed.
    """
    with _lock:
        cached = _cache.get(code)
    if cached and at_least is not None and cached.revision >= at_least:
        return cached
    match = Match.objects.get(code=code)
    if cached and cached.revision == match.revision:
        return cached
    fresh = _read(match, cached.log if cached and cached.log.seq <= match.seq else None)
    with _lock:
        _cache[code] = fresh
    return fresh


def _read(match: Match, known: Log | None) -> Snapshot:
    seats = match.seats.order_by("pk").values_list("pk", "user", "user__username", "color")
    players = tuple(
        Player(seat_id, user_id, name, Color(color) if color else None)
        for seat_id, user_id, name, color in seats
    )
    colors = {player.seat_id: player.color for player in players if player.color}
    log = known or Log(start(match.rules, SEATING[match.seat_count]))
    # The upper bound leaves out entries written since the row was read.
    for entry in match.events.filter(seq__gt=log.seq, seq__lte=match.seq).order_by("seq"):
        log = log.then(entry.as_event(colors[entry.seat_id]), entry.player_seed)
    return Snapshot(
        match_id=match.pk,
        code=match.code,
        revision=match.revision,
        status=Status(match.status),
        host_id=match.host_id,
        seat_count=match.seat_count,
        players=players,
        log=log,
        commitment=match.commitment,
        revealed_secret=None if match.status in OPEN else DiceSecret.objects.get(match=match).seed,
    )
