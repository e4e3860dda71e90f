"""Reading a match: its row, its seats and the replay of its log, as one immutable value."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from accounts import names
from games.engine import Color, Rules, side_of, start, winners
from games.engine.board import SEATING
from games.matches import statements
from games.matches.choices import OPEN, BotLevel, Clock, Coach, Lineup, Stakes, Status
from games.matches.log import Log
from games.matches.models import DiceSecret, Match, Seat, bot_name

TEAM_BADGES = ("🔥", "💧")


class Player(NamedTuple):
    seat_id: int
    user_id: int | None
    owner_id: int | None
    bot: BotLevel | None
    bot_number: int | None  # only if the table has several bots of its level
    given_name: str
    handle: str  # empty for a bot or a guest
    shows_handle: bool
    name_only: bool
    face: str
    position: int
    color: Color | None  # None until the start
    invited: bool
    earlier_wins: int
    auto_roll: bool
    bank: timedelta
    missed_turns: int
    away_since: datetime | None
    walked_out_at: datetime | None
    spared: bool
    offline_since: datetime | None
    accuracy: int | None

    @property
    def connected(self) -> bool:
        return self.offline_since is None

    @property
    def team_badge(self) -> str:
        """By position and not by color, so that a team keeps it from the invitation on."""
        return TEAM_BADGES[self.position % 2]

    @property
    def is_guest(self) -> bool:
        return not (self.user_id or self.bot)

    @property
    def short_name(self) -> str:
        return bot_name(self.bot, self.bot_number) if self.bot else names.isolate(self.given_name)

    @property
    def name(self) -> str:
        if self.shows_handle:
            return names.with_handle(self.given_name, self.handle)
        return self.short_name


@dataclass(frozen=True, eq=False)
class Snapshot:
    match_id: int
    code: str
    revision: int
    status: Status
    reason: str
    host_id: int
    seat_count: int
    clock: Clock
    paired: bool
    tournament_code: str
    stakes: Stakes
    binding: bool
    among_strangers: bool
    is_rematch: bool
    ready_at: datetime
    players: tuple[Player, ...]  # in the order in which they sat down
    log: Log
    commitment: str
    revealed_secret: str | None
    settled: bool
    voided: bool
    coach: Coach | None
    assessed: bool

    def player(self, user_id: int | None) -> Player | None:
        """The user's own seat, or the one to which they are invited."""
        return next((p for p in self.players if user_id and p.user_id == user_id), None)

    def hand(self, user_id: int | None) -> list[Player]:
        """The seats that the user still plays: their own, then their guests'."""
        return [player for player in self.people if player.owner_id == user_id]

    @cached_property
    def people(self) -> list[Player]:
        """Those who are not bots, and have neither resigned nor finished."""
        state = self.log.state
        return [
            p for p in self.players if not p.bot and p.color not in state.resigned + state.finished
        ]

    def side_of(self, player: Player) -> list[Player]:
        """Who wins or loses with this player, themselves included. Empty before the start."""
        side = side_of(self.rules, player.color) if player.color else ()
        return [other for other in self.players if other.color in side]

    def partner_of(self, player: Player) -> Player | None:
        return next((p for p in self.side_of(player) if p.seat_id != player.seat_id), None)

    @property
    def winners(self) -> list[Player]:
        won = winners(self.log.state)
        return [player for player in self.players if player.color in won]

    @cached_property
    def on_turn(self) -> Player | None:
        if self.status != Status.PLAYING:
            return None
        return next(player for player in self.players if player.color == self.log.state.turn)

    @property
    def needs_a_result(self) -> bool:
        """Whether absence must not abort it.

        A tournament would call the table again, and whoever has finished would lose their place.
        """
        return bool(self.tournament_code or self.log.state.finished)

    @property
    def lineup(self) -> Lineup:
        return Lineup.of(self.seat_count, self.rules.teams)

    @property
    def rules(self) -> Rules:
        return self.log.state.rules

    @property
    def names(self) -> dict[Color, str]:
        """Not kept, since a bot's is in the reader's language."""
        return {player.color: player.name for player in self.players if player.color}


# Only ever a shortcut: emptying it changes nothing but the number of entries replayed.
_cache: LRUCache[str, Snapshot] = LRUCache(maxsize=2000)
# Apart, or ended matches would fill the cache, and old replays crowd out those in play.
_ended: LRUCache[str, Snapshot] = LRUCache(maxsize=100)
_lock = Lock()


def load(code: str) -> Snapshot:
    """Return the match as it is now, or raise Match.DoesNotExist.

    Never call this inside a transaction: the cache must hold only what is committed.
    """
    cached = peek(code)
    if cached and cached.revision == statements.revisions([code]).get(code):
        return cached
    if code not in (fresh := _read_afresh([code])):
        raise Match.DoesNotExist
    return fresh[code]


def load_all(at_least: Mapping[str, int]) -> dict[str, Snapshot]:
    """Each at this revision or a later one, in one query or none. One that is gone is left out."""
    cached = {
        code: match
        for code, revision in at_least.items()
        if (match := peek(code)) and match.revision >= revision
    }
    stale = at_least.keys() - cached.keys()
    return cached | _read_afresh(stale) if stale else cached


def _read_afresh(codes: Collection[str]) -> dict[str, Snapshot]:
    # In one query, or a write between two could give a match the seats of another revision.
    rows = Seat.objects.filter(match__code__in=codes).select_related("match", "user")
    tables = defaultdict(list)
    for seat in rows.order_by("pk"):
        tables[seat.match.code].append(seat)
    fresh = {}
    for code, seats in tables.items():
        match, cached = seats[0].match, peek(code)
        known = cached.log if cached and cached.log.seq <= match.seq else None
        fresh[code] = _read(match, seats, known)
        remember(fresh[code])
    return fresh


def peek(code: str) -> Snapshot | None:
    """The match as this process last knew it. It never waits for the database."""
    with _lock:
        return _cache.get(code) or _ended.get(code)


def remember(committed: Snapshot) -> None:
    with _lock:
        _cache.pop(committed.code, None)
        (_cache if committed.status in OPEN else _ended)[committed.code] = committed


def _read(match: Match, seats: list[Seat], known: Log | None) -> Snapshot:
    players = tuple(_player(seat, seats) for seat in seats)
    log = known or Log(start(match.rules, SEATING[match.seat_count]))
    for entry in match.read_log(after=log.seq) if log.seq < match.seq else ():
        log = log.then(*entry)
    return Snapshot(
        match_id=match.pk,
        code=match.code,
        revision=match.revision,
        status=Status(match.status),
        reason=match.reason,
        host_id=match.host_id,
        seat_count=match.seat_count,
        clock=Clock(match.clock),
        paired=match.paired,
        tournament_code=match.tournament_code,
        stakes=Stakes(match.stakes),
        binding=match.binding,
        among_strangers=match.among_strangers,
        is_rematch=match.rematch_of_id is not None,
        ready_at=match.ready_at,
        players=players,
        log=log,
        commitment=match.commitment,
        revealed_secret=None if match.status in OPEN else DiceSecret.objects.get(match=match).seed,
        settled=match.settled_as is not None,
        voided=match.voided_at is not None,
        coach=Coach(match.coach) if match.coach else None,
        assessed=match.assessed,
    )


def _player(seat: Seat, seats: list[Seat]) -> Player:
    return Player(
        seat_id=seat.pk,
        user_id=seat.user_id,
        owner_id=seat.owner_id,
        bot=BotLevel(seat.bot) if seat.bot else None,
        bot_number=seat.bot_number(seats),
        given_name=seat.user.plain_name if seat.user else seat.guest,
        handle=seat.user.username if seat.user else "",
        shows_handle=seat.shows_handle(seats),
        name_only=bool(seat.user and seat.user.name_only),
        face=seat.face,
        position=seat.position,
        color=Color(seat.color) if seat.color else None,
        invited=seat.invited,
        earlier_wins=seat.earlier_wins,
        auto_roll=bool(seat.user and seat.user.auto_roll),
        bank=seat.bank,
        missed_turns=seat.missed_turns,
        away_since=seat.away_since,
        walked_out_at=seat.walked_out_at,
        spared=seat.spared,
        offline_since=None if seat.connected else seat.seen_at,
        accuracy=seat.accuracy,
    )
