"""The pushed parts of a tournament's page: the rounds, drawn once, and one viewer's own card."""

from itertools import groupby
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import SiteSettings
from games.tournaments import arena, arena_results, draw
from games.tournaments.models import Entrant, Fixture, Phase, Slot, Tournament
from games.tournaments.snapshot import TournamentSnapshot
from games.web.board import countdown
from games.web.live.per_language import per_language
from games.web.tournaments import terms

PODIUM = 3
# The templates put it around each region. Text is escaped, so no name can hold it.
CUT = "<!--region-->"
STANDING_KEYS = (
    *("place", "name", "seed", "rounds", "wins", "points", "opponents_points", "left"),
    "display_name",
)


class Showing(NamedTuple):
    """How one entrant did at one table."""

    entrant: Entrant
    note: str
    won: bool
    place: int | None


class Table(NamedTuple):
    fixture: Fixture
    showings: list[Showing]


class Round(NamedTuple):
    number: int
    name: str
    tables: list[Table]
    byes: list[Showing]


class Drawn(NamedTuple):
    own: SafeString
    pieces: list[str]  # of the rest. Every second one is a region

    @property
    def whole(self) -> SafeString:
        return SafeString("".join(self.pieces))


def render(
    read: TournamentSnapshot, user_id: int | None, table_code: str | None, site: SiteSettings
) -> Drawn:
    """Makes no query. `table_code` is that of the match in which they play now."""
    mark = f' data-user="{user_id}"'
    marked = [piece.replace(mark, " data-mine") for piece in for_everyone(read)]
    context = _own(read, user_id) | {
        "table_code": table_code,
        "offers_sign_up": not site.is_closed,
        "by_name": takes_names(read.tournament, site),
    }
    return Drawn(render_to_string("tournaments/own.html", context), marked)


def takes_names(tournament: Tournament, site: SiteSettings) -> bool:
    """Whether a visitor can join by a name alone. A club's is joined through the club."""
    return not tournament.club_id and tournament.admits_name_only and site.admits_names


def standings(read: TournamentSnapshot) -> list[dict[str, Any]]:
    """For the CSV and the API. A knockout has no points, and no places until its end."""
    tournament = read.tournament
    if not tournament.round:
        blank = dict.fromkeys(STANDING_KEYS)
        return [blank | _names(entrant) for entrant in read.entrants if not entrant.departure]
    return [
        {
            "place": row.place if has_places(read) else None,
            **_names(entrant),
            "seed": entrant.seed,
            "rounds": row.rounds,
            "wins": row.wins,
            "points": None if tournament.is_knockout else row.points,
            "opponents_points": row.strength if tournament.is_league else None,
            "left": entrant.departure or None,
        }
        for entrant, row in read.standings
    ]


def _names(entrant: Entrant) -> dict[str, str]:
    return {"name": entrant.user.username, "display_name": entrant.user.plain_name}


@per_language(16)
def for_everyone(read: TournamentSnapshot) -> list[str]:
    tournament = read.tournament
    standings = read.standings if has_places(read) else []
    drawn = _rounds(read)
    context = {
        "tournament": tournament,
        "players": [entrant for entrant in read.entrants if not entrant.departure],
        "terms": terms.in_words(tournament),
        "podium": _podium(read) if tournament.phase == Phase.FINISHED else {},
        "standings": standings,
        "rounds": drawn + _to_come(read, drawn) if tournament.is_knockout else drawn[::-1],
    }
    return render_to_string("tournaments/event.html", context).split(CUT)


@per_language(16)
def _band(read: TournamentSnapshot) -> SafeString:
    return render_to_string("tournaments/band.html", {"tournament": read.tournament})


def has_places(read: TournamentSnapshot) -> bool:
    """A league or an arena has them from its first result on, and keeps them if cancelled."""
    has_begun = read.tournament.is_league and any(one.was_played for one in read.results)
    has_begun = has_begun or any(row.rounds for row in read.totals)
    return has_begun or read.tournament.phase == Phase.FINISHED


def _podium(read: TournamentSnapshot) -> dict[int, list[Entrant]]:
    """Those who share a place share its step."""
    steps: dict[int, list[Entrant]] = {}
    for entrant, row in read.standings:
        if row.place and row.place <= PODIUM:
            steps.setdefault(row.place, []).append(entrant)
    return steps


def _own(read: TournamentSnapshot, user_id: int | None) -> dict[str, Any]:
    tournament, entrant = read.tournament, read.entrant(user_id)
    slot = entrant and read.latest_slots.get(entrant.pk)
    current = slot if slot and slot.fixture.round == tournament.round else None
    count = sum(not one.departure for one in read.entrants)
    context: dict[str, Any] = {
        "tournament": tournament,
        "band": _band(read),
        "user_id": user_id,
        "entrant": entrant,
        "slot": current,
        "organises": user_id == tournament.organiser_id,
        "missing": max(tournament.min_players - count, 0),
        "is_full": count >= tournament.max_players,
        "is_shared": sum(one.place == 1 for one in read.entrants) > 1,
        "tables_left": sum(not fixture.decided for fixture in read.fixtures),
    }
    if tournament.is_arena:
        wait = countdown.seconds_until(entrant.free_at) if entrant else 0
        context |= {
            "row": next((row for one, row in read.standings if one == entrant), None),
            "takes_new_tables": arena.takes_new_tables(tournament),
            "is_held": current is not None and not tournament.is_evening,
            "must_wait": wait
            if wait > arena_results.REST.seconds and not tournament.is_evening
            else 0,
        }
    elif current:
        others = [one for one in current.fixture.slots.all() if one != current]
        context |= {
            "is_bye": not others,
            "opponents": _(", ").join(
                str(one.entrant) for one in others if not one.entrant.departure
            ),
            "seconds": countdown.seconds_until(current.fixture.arrive_by),
            "is_through": entrant and entrant.seed in read.players_after(tournament.round),
        }
    return context


def _rounds(read: TournamentSnapshot) -> list[Round]:
    rounds = []
    for number, fixtures in groupby(read.fixtures, lambda fixture: fixture.round):
        through = read.players_after(number) if read.tournament.is_knockout else []
        tables = [_table(read, fixture, through) for fixture in fixtures]
        played = [one for one in tables if len(one.showings) > 1 or one.fixture.match_id]
        byes = [table.showings[0] for table in tables if table not in played]
        rounds.append(Round(number, _name(read, number, len(tables)), played, byes))
    return rounds


def _to_come(read: TournamentSnapshot, drawn: list[Round]) -> list[Round]:
    """A knockout's later rounds, if nobody drops out."""
    if read.tournament.phase != Phase.RUNNING or read.tournament.ends_at:
        return []
    winners = len(drawn[-1].tables) + len(drawn[-1].byes)
    counts = draw.knockout_tables(winners, read.tournament.seat_count)
    return [
        Round(n, _name(read, n, count), [], []) for n, count in enumerate(counts, len(drawn) + 1)
    ]


def _name(read: TournamentSnapshot, number: int, tables: int) -> str:
    tournament = read.tournament
    if tournament.is_arena:
        return _("Playing now")
    if tournament.is_league:
        return _("Round %(number)d of %(rounds)d") % {"number": number, "rounds": tournament.rounds}
    if tournament.ends_at:  # it was cut short, so its last round is no final
        return _("Round %(number)d") % {"number": number}
    after = len(draw.knockout_tables(tables, tournament.seat_count))
    names = [_("Final"), _("Semi-finals"), *[_("Quarter-finals")] * (tournament.seat_count == 2)]
    return names[after] if after < len(names) else _("Round %(number)d") % {"number": number}


def _table(read: TournamentSnapshot, fixture: Fixture, through: list[int]) -> Table:
    showings, is_league = [], not read.tournament.is_knockout
    for slot in sorted(fixture.slots.all(), key=lambda slot: (not slot.place, slot.place)):
        won = slot.place == 1 if is_league else slot.entrant.seed in through
        is_plain = [one for one in fixture.slots.all() if one.place == 1] == [slot]
        note = _("Goes on") if won and not (is_plain or is_league) else _note(slot)
        showings.append(Showing(slot.entrant, note, won, slot.place if fixture.match else None))
    return Table(fixture, showings)


def _note(slot: Slot) -> str:
    fixture, entrant = slot.fixture, slot.entrant
    if entrant.departure and entrant.left_in == fixture.round:
        return entrant.get_departure_display()
    is_bye = len(fixture.slots.all()) == 1
    if fixture.is_calling:
        if slot.arrived:
            return _("Here")
        return _("Called") if is_bye and fixture.tournament.is_open else ""
    if slot.place and not fixture.match:
        return "" if is_bye else _("Free win")
    return "" if slot.arrived else _("Absent")
