"""Checking a tournament against its matches."""

from collections.abc import Iterator

from games.matches import stakes
from games.matches.choices import Status
from games.matches.models import Match, Seat
from games.tournaments import arena_results, snapshot
from games.tournaments.models import Fixture, Phase, Tournament
from games.tournaments.snapshot import TournamentSnapshot


def check(tournament_id: int) -> Iterator[str]:
    if not (tournament := Tournament.objects.filter(pk=tournament_id).first()):
        return  # pruned meanwhile
    read = snapshot.read(tournament)
    if tournament.round and sorted(read.seeded) != list(range(1, len(read.seeded) + 1)):
        yield "its seeds are not numbered from 1"
        return
    check_one = _arena_table if tournament.is_arena else _fixture
    for fixture in snapshot.fixtures(tournament) if tournament.is_arena else read.fixtures:
        yield from (f"{fixture}: {found}".lower() for found in check_one(fixture))
    if not tournament.is_arena:
        yield from _rounds(read)
    elif tournament.phase == Phase.FINISHED and read.fixtures:
        yield "it has finished, and has a table that is not decided"

    final = dict(read.standings) if tournament.phase == Phase.FINISHED else {}
    for entrant in read.entrants:
        if entrant.place != (right := final[entrant].place if entrant in final else None):
            yield f"{entrant}'s place is {entrant.place}, and should be {right}"
    scored = {row.player: row.points for row in read.scored()}
    if scored != {row.player: row.points for _entrant, row in read.standings}:
        yield "its points are not those of its tables"
    if tournament.is_open and not tournament.due_at and not _awaits_a_match(read):
        yield "it is open, and waits for neither a time nor a match"
    if tournament.started_at:
        made = Match.objects.filter(tournament_code=tournament.code).exclude(status=Status.ABORTED)
        for column in ("match", "voided"):
            known = tournament.fixtures.filter(**{f"{column}__isnull": False}).values(column)
            made = made.exclude(pk__in=known)
        for match in made:
            if not stakes.was_stopped_unplayed(match):
                yield f"match {match.code} belongs to none of its tables"


def _fixture(fixture: Fixture) -> Iterator[str]:
    slots = fixture.slots.all()
    stored = {slot.entrant.user_id: slot.place for slot in slots if slot.place}
    if fixture.match and fixture.decided:
        # Those who had left the tournament may have played on after it was decided.
        unawaited = [s.entrant.user_id for s in slots if s.entrant.departure and not s.place]
        seats = Seat.objects.filter(match=fixture.match).exclude(user__in=unawaited)
        if stored != dict(seats.values_list("user", "place")):
            yield "its places are not those of its match"
    elif list(stored.values()) not in ([], [1] * fixture.decided):
        yield "it has places that no match gave"
    for slot in slots:
        if slot.place and not slot.arrived:
            yield f"{slot} has a place, and did not answer the call"


def _arena_table(fixture: Fixture) -> Iterator[str]:
    """Its match may have been voided since the arena's end, or have gone on after an evening's."""
    stored = {s.entrant.user_id: (s.place, s.points) for s in fixture.slots.all() if s.place}
    match, ended_at = fixture.match, fixture.tournament.ended_at
    if not (match and match.settled_as and fixture.decided):
        if stored:
            yield "it has places that no match gave"
    elif stored or not (
        match.voided_at or (ended_at and match.ended_at and match.ended_at > ended_at)
    ):
        players = set(fixture.tournament.entrants.values_list("user", flat=True))
        due = {user: one for user, one in arena_results.earned(match).items() if user in players}
        if stored != due:
            yield "its places or points are not those of its match"


def _rounds(read: TournamentSnapshot) -> Iterator[str]:
    tournament = read.tournament
    is_finished = tournament.phase == Phase.FINISHED
    for number in range(1, tournament.round + 1):
        tables = [fixture for fixture in read.fixtures if fixture.round == number]
        seeds = sorted(slot.entrant.seed or 0 for table in tables for slot in table.slots.all())
        right = read.players_after(number - 1)
        was_cut = tournament.ends_at and number == tournament.round and set(seeds) <= set(right)
        if seeds != right and not was_cut:
            yield f"round {number} has the seeds {seeds}, and should have {right}"
        if (number < tournament.round or is_finished) and not all(one.decided for one in tables):
            yield f"round {number} is over, and has a table that is not decided"
    left = read.players_after(tournament.round)
    if (
        is_finished
        and not tournament.ends_at
        and len(left) > 1
        and tournament.round != tournament.rounds
    ):
        yield "it has finished with rounds still to play"


def _awaits_a_match(read: TournamentSnapshot) -> bool:
    return any(one.match and not one.match.settled_as for one in read.fixtures)
