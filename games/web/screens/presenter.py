"""What a big screen shows now: who has joined, or the boards and the standings, or the podium."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.models import User
from accounts.names import with_look_alikes
from games.clubs.models import Club
from games.engine import Color, State
from games.lobby import presence
from games.matches import snapshot as matches
from games.matches.choices import Status
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.tournaments import screens, snapshot
from games.tournaments.models import Phase, Screen, Tournament
from games.web.board import countdown, shapes
from games.web.live.per_language import per_language
from games.web.tournaments import presenter as tournaments

# As many as can be read from across a room.
BOARDS, FACES, RANKS = 8, 40, 10


class Person(NamedTuple):
    name: str
    face: str
    place: int | None = None
    points: int | None = None


class Show(NamedTuple):
    title: str
    door: str  # the path in its QR code
    stage: str  # "gathering", "playing" or "podium"
    ends_at: datetime | None
    people: tuple[Person, ...]  # the best first, once there are places
    total: int
    tables: tuple[Snapshot, ...]


def read(key: str) -> Show | None:
    """None if there is no such screen."""
    screen = Screen.objects.select_related("club").filter(key=key).first()
    if screen is None or (screen.club and screen.club.closed_at):
        return None
    if event := screens.shown_on(screen):
        return _of_tournament(event, screen.club)
    return _of_club(screen.club) if screen.club else None


def _of_club(club: Club) -> Show:
    here = presence.online().filter(pk__in=club.members.values("user")).order_by("pk")
    people, tables = list(_people(list(here)).values()), _tables(club.matches)
    stage = "playing" if tables else "gathering"
    shown = people[: RANKS if tables else FACES]
    return Show(club.name, _door(club), stage, None, tuple(shown), len(people), tables)


def _of_tournament(event: Tournament, club: Club | None) -> Show:
    """Only a club's own screen shows its link, which any organiser could otherwise hand out."""
    read = snapshot.load(event.code)
    known = _people([one.user for one in read.entrants])
    people = [known[one.user_id] for one in read.entrants if not one.departure]
    count, tables = len(people), tuple[Snapshot, ...]()
    if tournaments.has_places(read):
        people = [
            known[entrant.user_id]._replace(
                place=row.place, points=None if event.is_knockout else row.points
            )
            for entrant, row in read.standings
            if row.place
        ][:RANKS]
    if event.phase == Phase.RUNNING:
        undecided = [fixture.match_id or 0 for fixture in read.fixtures if not fixture.decided]
        tables = _tables(Match.objects.filter(pk__in=undecided))
    is_under_way = tables or tournaments.has_places(read)
    stage = (
        "podium" if event.phase == Phase.FINISHED else "playing" if is_under_way else "gathering"
    )
    door = _door(club) if club else event.get_absolute_url()
    ends_at = event.ends_at if event.is_open else None
    shown = people[: RANKS if stage == "playing" else FACES]
    return Show(event.name, door, stage, ends_at, tuple(shown), count, tables)


def _door(club: Club) -> str:
    return reverse("club_door", args=[club.key])


def _people(users: Collection[User]) -> dict[int, Person]:
    """By their ids. Only look-alikes show a handle."""
    alike = with_look_alikes([user.plain_name for user in users])
    return {
        user.pk: Person(user.full_name if user.plain_name in alike else user.name, user.face)
        for user in users
    }


def _tables(among: QuerySet[Match]) -> tuple[Snapshot, ...]:
    live = among.filter(ended_at=None, status=Status.PLAYING).order_by("pk")
    revisions = dict(live.values_list("code", "revision")[:BOARDS])
    seen = matches.load_all(revisions)
    return tuple(seen[code] for code in revisions if code in seen)


def regions(show: Show) -> list[SafeString]:
    """Makes no query. Each keeps its place on the page, so that only what has changed is sent."""
    facts = show._replace(tables=()), len(show.tables)
    seconds = show.ends_at and countdown.seconds_until(show.ends_at)
    boards = [
        SafeString(f'<div id="board-{slot}" hx-swap-oob="true">{drawn}</div>')
        for slot, drawn in enumerate([*map(_board, show.tables), *[""] * BOARDS][:BOARDS])
    ]
    clock = render_to_string("screens/clock.html", {"minutes": seconds and -(-seconds // 60)})
    return [_side(facts), clock, *boards]


@per_language(16)
def _side(facts: tuple[Show, int]) -> SafeString:
    show, tables = facts
    context = {"show": show, "tables": tables, "more": show.total - len(show.people)}
    return render_to_string("screens/side.html", context)


def _board(match: Snapshot) -> SafeString:
    """Without the turn and the die, so that only a move changes it."""
    at_rest = match.log.state._replace(turn=None, die=None, movable=(), sixes=0, tries=0)
    return _drawn(at_rest, tuple((one.color, one.short_name) for one in match.players))


@per_language(4 * BOARDS)
def _drawn(state: State, names: tuple[tuple[Color | None, str], ...]) -> SafeString:
    context = {"board": shapes.draw(state).svg(), "names": names}
    return render_to_string("screens/board.html", context)
