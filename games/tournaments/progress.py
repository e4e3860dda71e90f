"""A tournament's course: its start, each round, and its end.

Every step is taken under a lock on its row, and worked out from what is stored. So any process may
take it, and it is taken once.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import F, Min, Value
from django.db.models.functions import Least
from django.utils import timezone

from accounts.models import Block
from games.matches import play, push, stakes
from games.matches.choices import Actor, Status
from games.notices import inbox
from games.notices.kinds import OF_AN_EVENING, Kind
from games.ratings.formula import Skill
from games.ratings.models import Pool, Rating
from games.tournaments import arena, draw, fixtures, scoring, snapshot, weekly
from games.tournaments.models import (
    LONGEST_WAIT,
    TO_ARRIVE,
    Cancellation,
    Departure,
    Entrant,
    Fixture,
    Phase,
    Slot,
    Tournament,
)
from games.tournaments.weekly import Scope
from runtime import sockets

# At a match with a player in it who has left, since the others may drop out of it unannounced.
LOOK_AGAIN = timedelta(seconds=10)
_INVITATIONS = [Kind.PLANNED, Kind.CALLED, Kind.BEGUN, Kind.EVENING]


def group(code: str) -> str:
    return f"tournament.{code}"


@contextmanager
def changing(code: str) -> Iterator[Tournament]:
    """Lock a tournament for a change, and then take whatever steps follow from that."""
    with transaction.atomic():
        tournament = Tournament.objects.locked(code)
        yield tournament
        _advance(tournament)
        tournament.revision += 1
        # Left to the runner to announce, so that a rush of players makes one push a second.
        tournament.due_at = timezone.now()
        tournament.save()


def attend(code: str) -> None:
    """The runner's part: take the steps that time or a match has brought, and tell the pages."""
    _resign_the_removed(code)
    _attend_if_due(code)


def _resign_the_removed(code: str) -> None:
    """Only from a casual match, or an organiser could hand out rated losses."""
    casual = {"fixture__tournament__code": code, "fixture__tournament__rated": False}
    removed = Slot.objects.filter(entrant__departure=Departure.REMOVED, **casual)
    in_play = removed.filter(fixture__match__status=Status.PLAYING)
    for match_code, user_id in in_play.values_list("fixture__match__code", "entrant__user"):
        play.resign_for(match_code, user_id, Actor.STAFF)


@transaction.atomic
def _attend_if_due(code: str) -> None:
    tournament = Tournament.objects.locked(code)
    if tournament.due_at and tournament.due_at <= timezone.now():
        tournament.revision += _advance(tournament)
        tournament.due_at = _next_due(tournament)
        tournament.save()
        sockets.after_commit(group(code), sockets.CHANGED)


def refund(lost: timedelta) -> None:
    """Give back the time during which nobody could answer a call."""
    Tournament.objects.filter(phase=Phase.RUNNING).touch()
    calling = Fixture.objects.filter(tournament__phase=Phase.RUNNING, decided=False, match=None)
    calling.update(arrive_by=Least(F("arrive_by") + lost, Value(timezone.now() + TO_ARRIVE)))


def start(tournament: Tournament) -> None:
    """Seed the players by rating, and equals by lot."""
    entrants = list(tournament.entrants.filter(departure=""))
    rated = Rating.objects.filter(
        pool=Pool.of(tournament.seat_count), user__in=[entrant.user_id for entrant in entrants]
    )
    ratings = dict(rated.values_list("user", "mu"))
    SystemRandom().shuffle(entrants)
    entrants.sort(key=lambda entrant: ratings.get(entrant.user_id, Skill().mu), reverse=True)
    for seed, entrant in enumerate(entrants, 1):
        entrant.seed = seed
    Entrant.objects.bulk_update(entrants, ["seed"])
    tournament.phase, tournament.started_at = Phase.RUNNING, timezone.now()
    if tournament.is_arena:
        tournament.round = 1
        tournament.entrants.update(free_at=timezone.now())
        if tournament.minutes:
            tournament.ends_at = timezone.now() + timedelta(minutes=tournament.minutes)
        tell(tournament, {one.user_id for one in entrants} - {tournament.organiser_id}, Kind.BEGUN)
    inbox.lapse(tournament.code, [Kind.PLANNED])
    weekly.plan_next(tournament)


def cancel(tournament: Tournament, why: Cancellation, scope: str | None = Scope.SERIES) -> None:
    """Matches in play go on. Ending them would let an organiser undo a rated loss."""
    tournament.edition += 1
    tournament.phase, tournament.cancellation = Phase.CANCELLED, why
    tournament.ended_at = timezone.now()
    tournament.entrants.update(place=None)
    user_ids = set(tournament.entrants.filter(departure="").values_list("user", flat=True))
    push.calls(user_ids)
    inbox.lapse(tournament.code, _INVITATIONS)
    if tournament.is_evening and why == Cancellation.UNPLAYED:
        return  # which is no news
    if why == Cancellation.ORGANISER:
        tell(tournament, user_ids - {tournament.organiser_id}, Kind.CANCELLED)
    elif why != Cancellation.MODERATOR:  # whose log tells them, with the reason
        tell(tournament, user_ids | {tournament.organiser_id}, Kind.CANCELLED)
    if tournament.started_at:  # and so it has planned the next
        if scope != Scope.WEEK:
            cancel_following(tournament, why)
    elif scope == Scope.WEEK:
        weekly.plan_next(tournament)
    elif tournament.zone:
        weekly.discontinue(tournament)


def cancel_following(tournament: Tournament, why: Cancellation) -> None:
    """End its series, unless that has passed to another organiser."""
    if following := weekly.following(tournament):
        with changing(following.code) as locked:
            if locked.phase == Phase.UPCOMING and locked.organiser_id == tournament.organiser_id:
                cancel(locked, why)


def tell(tournament: Tournament, user_ids: Iterable[int], kind: Kind) -> None:
    if tournament.is_evening:
        kind = OF_AN_EVENING.get(kind, kind)
    inbox.tell(user_ids, kind, tournament.code, title=tournament.notice_title)


def has_enough_players(tournament: Tournament) -> bool:
    return tournament.entrants.filter(departure="").count() >= tournament.min_players


def _advance(tournament: Tournament) -> bool:
    """Say whether its pages may have anything new to show."""
    if tournament.is_arena and tournament.phase == Phase.RUNNING:
        return _advance_arena(tournament)
    if tournament.phase == Phase.UPCOMING and timezone.now() >= _end_of_wait(tournament):
        if not tournament.starts_at:
            cancel(tournament, Cancellation.EXPIRED)
        elif has_enough_players(tournament):
            start(tournament)
        else:
            cancel(tournament, Cancellation.TOO_FEW, Scope.WEEK)
    while tournament.phase == Phase.RUNNING and not tournament.is_arena:
        this_round = snapshot.fixtures(tournament).filter(round=tournament.round)
        for fixture in this_round.filter(fixtures.may_move_on()):
            fixtures.attend(fixture)
        if tournament.is_closing:
            fixtures.wind_up(tournament)
        if this_round.filter(decided=False).exists():
            break
        (_close if tournament.is_closing else _end_round)(tournament)
    return True


def _advance_arena(tournament: Tournament) -> bool:
    has_changed = arena.attend(tournament)
    if tournament.is_closing:
        fixtures.wind_up(tournament)
        if not tournament.fixtures.filter(decided=False).exists():
            _close(tournament)
    return has_changed or not arena.takes_new_tables(tournament)


def _close(tournament: Tournament) -> None:
    """Place everyone as they stand."""
    if tournament.round > 1 and not tournament.fixtures.filter(round=tournament.round).exists():
        tournament.entrants.filter(left_in=tournament.round).update(left_in=tournament.round - 1)
        tournament.round -= 1
    so_far = snapshot.read(tournament)
    matches = (fixture.match for fixture in so_far.fixtures if fixture.match)
    was_played = tournament.is_arena or any(
        not match.stops_at or stakes.had_real_play(match) for match in matches
    )
    if not (was_played and any(row.place for row in so_far.scored())):
        cancel(tournament, Cancellation.UNPLAYED, Scope.WEEK)
        return
    _finish(so_far)
    if following := weekly.following(tournament):
        Tournament.objects.filter(pk=following.pk).update(misses=0)


def _end_round(tournament: Tournament) -> None:
    if tournament.is_league and tournament.round != tournament.rounds:
        absent = scoring.absentees(snapshot.read(tournament).results, tournament.round)
        staying = tournament.entrants.filter(departure="")
        staying.filter(seed__in=absent).update(departure=Departure.ABSENT, left_in=tournament.round)
    so_far = snapshot.read(tournament)
    players = so_far.players_after(tournament.round)
    is_over = len(players) < 2 or tournament.round == tournament.rounds
    if not players or (is_over and not any(row.place for row in so_far.scored())):
        cancel(tournament, Cancellation.DESERTED, Scope.WEEK)
    elif is_over:
        _finish(so_far)
    else:
        pair = draw.league if tournament.is_league else draw.knockout
        tables = pair(players, tournament.seat_count, so_far.results, _blocked(so_far))
        tournament.round += 1
        fixtures.call(tournament, [[so_far.seeded[seed] for seed in table] for table in tables])


def _finish(so_far: snapshot.TournamentSnapshot) -> None:
    tournament = so_far.tournament
    for entrant, row in so_far.standings:
        entrant.place = row.place
    Entrant.objects.bulk_update(so_far.entrants, ["place"])
    tournament.phase, tournament.ended_at = Phase.FINISHED, timezone.now()
    tournament.final_rows = [row for _entrant, row in so_far.standings]
    winners = {one.user_id for one in so_far.entrants if one.place == 1}
    others = {one.user_id for one in so_far.entrants if one.place}
    if tournament.ends_at and not tournament.is_arena:  # some may have been waiting for a table
        others |= {one.user_id for one in so_far.entrants if not one.departure}
    inbox.lapse(tournament.code, _INVITATIONS)
    is_onlooker = not (so_far.entrant(tournament.organiser_id) or tournament.is_evening)
    if is_onlooker and tournament.organiser.is_active:
        others.add(tournament.organiser_id)
    tell(tournament, winners, Kind.CHAMPION)
    tell(tournament, others - winners, Kind.OVER)


def _blocked(so_far: snapshot.TournamentSnapshot) -> list[draw.Pair]:
    seeds = {entrant.user_id: seed for seed, entrant in so_far.seeded.items()}
    apart = Block.objects.apart(seeds)
    return [(seeds[one], seeds[other]) for one in seeds for other in apart[one] if other in seeds]


def _end_of_wait(tournament: Tournament) -> datetime:
    return tournament.starts_at or tournament.created_at + LONGEST_WAIT


def _next_due(tournament: Tournament) -> datetime | None:
    """None while only matches are awaited, since settling one makes its tournament due."""
    if tournament.phase == Phase.UPCOMING:
        return _end_of_wait(tournament)
    if not tournament.is_open:
        return None
    if tournament.is_arena:
        return timezone.now()  # since anyone may have come back to its page
    undecided = tournament.fixtures.filter(decided=False)
    times = [undecided.filter(match=None).aggregate(at=Min("arrive_by"))["at"]]
    if undecided.filter(fixtures.has_a_leaver_in_play()).exists():
        times.append(timezone.now() + LOOK_AGAIN)
    return min(filter(None, times), default=None)
