"""An arena has no rounds: whoever is free and is looking gets a table. Each act needs its lock."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import permutations
from random import SystemRandom

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Block
from games.matches import timing
from games.matches.models import Match, Seat
from games.tournaments import arena_draw, arena_results, cups, fixtures
from games.tournaments.arena_results import REST
from games.tournaments.models import Entrant, Slot, Tournament

TO_MIX = timedelta(seconds=7)  # after a rest, in case another table is about to end
LAST_CALL = timedelta(minutes=1)  # before the end, after which no table starts
TO_DESERT = timedelta(minutes=20)  # with nobody there, after which an evening is over
# Each look at an arena holds the database's lock, which moves wait for.
TABLES_AT_ONCE = 12


def attend(tournament: Tournament) -> bool:
    """Take results and start tables. Say whether anything has changed."""
    has_changed = arena_results.take(tournament)
    if tournament.is_evening:
        has_changed |= _follow_seats(tournament)
    if tournament.is_evening and not tournament.ends_at and _is_deserted(tournament):
        # Its tables are not stopped, since a paused or a slow one may go on another day.
        tournament.fixtures.filter(decided=False).update(decided=True)
        tournament.ends_at = timezone.now()
    ready = _ready(tournament) if takes_new_tables(tournament) else []
    drawn = _draw(tournament, ready) if len(ready) > 1 else []
    for table in drawn:
        seat(tournament, table)
    left_over = set(ready).difference(*drawn) if len(drawn) < TABLES_AT_ONCE else set()
    ids, entrants = [one.pk for one in left_over], tournament.entrants
    flips = entrants.filter(left_over=True).exclude(pk__in=ids).update(left_over=False)
    flips += entrants.filter(left_over=False, pk__in=ids).update(left_over=True)
    return has_changed or bool(drawn or flips)


def takes_new_tables(tournament: Tournament) -> bool:
    return not tournament.ends_at or timezone.now() < tournament.ends_at - LAST_CALL


def free(tournament: Tournament) -> QuerySet[Entrant]:
    """Those at no table of it. One who has resigned is at theirs until it has ended."""
    in_play = tournament.fixtures.filter(decided=False).values("match")
    seated = Seat.objects.filter(match__in=in_play, user=OuterRef("user"))
    unseated = tournament.entrants.filter(~Exists(seated), departure="")
    if tournament.is_evening and tournament.club_id:
        return unseated.exclude(user__in=cups.engaged(tournament.club_id).values("entrant__user"))
    return unseated


def seat(tournament: Tournament, entrants: list[Entrant]) -> None:
    """One alone gets a bot."""
    number = (tournament.fixtures.aggregate(last=Max("number"))["last"] or 0) + 1
    fixture = tournament.fixtures.create(round=1, number=number, arrive_by=timezone.now())
    Slot.objects.bulk_create(Slot(fixture=fixture, entrant=one, arrived=True) for one in entrants)
    fixtures.start(fixture, [one.user_id for one in entrants])


def _follow_seats(evening: Tournament) -> bool:
    """List each table's players as they sit now. Say whether a seat had changed hands."""
    in_play = evening.fixtures.filter(decided=False)
    fixture_of = dict(in_play.values_list("match", "pk"))
    entrant_of = dict(evening.entrants.values_list("user", "pk"))
    seats = Seat.objects.filter(match__in=fixture_of, user__in=entrant_of)
    seated = {(fixture_of[seat.match_id], entrant_of[seat.user_id or 0]) for seat in seats}
    listed = set(Slot.objects.filter(fixture__in=in_play).values_list("fixture", "entrant"))
    for fixture_id, entrant_id in listed - seated:
        Slot.objects.filter(fixture=fixture_id, entrant=entrant_id).delete()
    for fixture_id, entrant_id in seated - listed:
        Slot.objects.create(fixture_id=fixture_id, entrant_id=entrant_id, arrived=True)
    return seated != listed


def _ready(tournament: Tournament) -> list[Entrant]:
    """Those to seat now, the longest waiting first."""
    now = timezone.now()
    here = free(tournament).filter(sits_out=False, seen_at__gt=now - timing.TO_DISCONNECT)
    soon = list(here.filter(free_at__lte=now + REST).order_by("free_at", "pk"))
    rested = [one for one in soon if one.free_at <= now]
    if tournament.waits_for_all and (rested != soon or _awaited_tables(tournament).exists()):
        return []
    return rested if rested and rested[0].free_at + TO_MIX <= now else []


def _awaited_tables(tournament: Tournament) -> QuerySet[Match]:
    """Not one that is paused, or at which fewer than two people are left."""
    in_play = tournament.fixtures.filter(decided=False).values("match")
    here = Seat.objects.filter(match=OuterRef("pk"), bot="", connected=True)
    return Match.objects.filter(Exists(here[1:2]), pk__in=in_play, paused_at=None)


def _draw(tournament: Tournament, ready: list[Entrant]) -> list[list[Entrant]]:
    by_user = {one.user_id: one for one in ready}
    sat, met = defaultdict[int, list[int]](list), defaultdict[int, Counter[int]](Counter)
    slots = Slot.objects.filter(entrant__in=ready)
    for fixture_id, user_id in slots.values_list("fixture", "entrant__user"):
        sat[fixture_id].append(user_id)
    for one, other in (pair for table in sat.values() for pair in permutations(table, 2)):
        met[one][other] += 1
    apart, size = Block.objects.apart(by_user), tournament.seat_count
    drawn = arena_draw.tables(list(by_user), size, met, apart, TABLES_AT_ONCE, SystemRandom())
    return [[by_user[user_id] for user_id in table] for table in drawn]


def _is_deserted(tournament: Tournament) -> bool:
    return not tournament.entrants.filter(seen_at__gt=timezone.now() - TO_DESERT).exists()
