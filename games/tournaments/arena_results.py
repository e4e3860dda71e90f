"""Turning an arena's ended matches into points, and freeing their players."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.matches import length, stakes
from games.matches.choices import Kind, Status
from games.matches.models import Match, Seat
from games.tournaments import scoring
from games.tournaments.models import Fixture, Slot, Tournament

REST = timedelta(seconds=8)  # to see the result, and then the standings


def take(tournament: Tournament) -> bool:
    """Say whether there were any. A match that is voided while the arena runs loses its points."""
    over = Q(match__settled_as__isnull=False) | Q(match__status=Status.ABORTED)
    ended = list(tournament.fixtures.filter(over, decided=False).select_related("match"))
    for fixture in ended:
        _decide(tournament, fixture)
    voided = Slot.objects.filter(
        fixture__tournament=tournament, fixture__match__voided_at__isnull=False, place__isnull=False
    )
    return bool(voided.update(place=None, points=0) or ended)


def earned(match: Match) -> dict[int, tuple[int, int]]:
    """By user: a place and its points. A shared seat counts for whoever held it longest.

    A match with no real play counts for nobody, or a second name could hand out points.
    """
    seats = list(match.seats.all())
    is_cut_short = any(seat.spared for seat in seats)
    if match.status != Status.FINISHED or is_cut_short or not stakes.had_real_play(match):
        return {}
    places, resigned = [seat.place or 0 for seat in seats], _resigned(match)
    found = {}
    for seat, place in zip(seats, places, strict=True):
        if user_id := seat.user_id if seat.since is None else seat.credit_id:
            points = 0 if seat.pk in resigned else scoring.arena_points(place, places)
            found[user_id] = place, points
    return found


def _decide(tournament: Tournament, fixture: Fixture) -> None:
    match = fixture.match
    assert match is not None
    fixture.decided = True
    fixture.save(update_fields=["decided"])
    results = earned(match)
    for entrant in tournament.entrants.filter(user__in=results):
        place, points = results[entrant.user_id]
        result = {"arrived": True, "place": place, "points": points}
        Slot.objects.update_or_create(fixture=fixture, entrant=entrant, defaults=result)
    resigned = _resigned(match)
    for seat in match.seats.exclude(user=None):
        must_wait = seat.pk in resigned and not tournament.is_evening
        changes = {"free_at": _free_at(match, must_wait=must_wait)}
        more = {"sits_out": True} if _has_walked_away(seat) else {}
        tournament.entrants.filter(user=seat.user_id or 0).update(**changes, **more)


def _resigned(match: Match) -> set[int]:
    return set(match.events.filter(kind=Kind.RESIGN).values_list("seat", flat=True))


def _free_at(match: Match, *, must_wait: bool) -> datetime:
    """Or giving up a bad match would buy the time for one more."""
    rested = timezone.now() + REST
    gave_way = match.events.filter(seq=match.seq, kind=Kind.RESIGN)
    if not (must_wait and match.started_at and gave_way.exists()):
        return rested
    usual = length.usual(match.rules, match.seat_count) * length.PERSON_SECONDS
    return max(rested, match.started_at + timedelta(seconds=usual))


def _has_walked_away(seat: Seat) -> bool:
    return bool(seat.away_since or seat.walked_out_at)
