"""What one player's matches add up to. Private matches count here, and are named nowhere."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from django.db.models import Count, F, Q, Sum

from accounts import names
from games.matches.choices import Status, Visibility
from games.matches.models import Seat, SeatQuerySet
from games.ratings.models import Rating, RatingChange

CHART_POINTS = 60


class Record(NamedTuple):
    played: int
    won: int
    captures: int
    pawns_lost: int

    @property
    def lost(self) -> int:
        return self.played - self.won


class HeadToHead(NamedTuple):
    played: int
    mine: int
    theirs: int

    @property
    def others(self) -> int:
        return self.played - self.mine - self.theirs


class Partner(NamedTuple):
    handle: str
    display_name: str
    won: int
    played: int

    @property
    def name(self) -> str:
        return names.with_handle(self.display_name or self.handle, self.handle)


def record(user_id: int) -> Record:
    """Over every finished match, casual ones too."""
    totals = _finished(user_id).aggregate(
        played=Count("pk"),
        won=Count("pk", filter=Q(place=1)),
        taken=Sum("captures", default=0),
        given=Sum("pawns_lost", default=0),
    )
    return Record(*totals.values())


def head_to_head(my_id: int, their_id: int) -> HeadToHead:
    shared = _finished(my_id).filter(match__in=Seat.objects.credited_to(their_id).values("match"))
    as_partners = Seat.objects.partners_of(my_id).credited_to(their_id)
    shared = shared.exclude(match__in=as_partners.values("match"))
    # A first place that the two shared is a win for neither.
    won_by_them = Seat.objects.credited_to(their_id).filter(place=1).values("match")
    totals = shared.aggregate(
        played=Count("pk"),
        mine=Count("pk", filter=Q(place=1) & ~Q(match__in=won_by_them)),
        theirs=Count("pk", filter=Q(place__gt=1, match__in=won_by_them)),
    )
    return HeadToHead(**totals)


def best_partner(user_id: int, viewer_id: int | None) -> Partner | None:
    """With whom they have won most, in matches that the viewer may list: it names a player."""
    listed = Q(match__visibility=Visibility.PUBLIC)
    if viewer_id:
        listed |= Q(match__in=Seat.objects.ever_held_by(viewer_id).values("match"))
    seats = Seat.objects.partners_of(user_id).filter(
        listed, Q(since=None) | Q(credit=F("user")), user__is_active=True, match__voided_at=None
    )
    totals = seats.values_list("user__username", "user__display_name").annotate(
        won=Count("pk", filter=Q(place=1)), played=Count("pk")
    )
    best = totals.filter(won__gt=0).order_by("-won", "played", "user__username").first()
    return Partner(*best) if best else None


def course(rating: Rating) -> list[RatingChange]:
    """Evenly spaced changes, from the first to the latest."""
    step = ceil(rating.matches / CHART_POINTS)
    wanted = {1, *range(rating.matches, 0, -step)}
    changes = RatingChange.objects.filter(user=rating.user_id, pool=rating.pool)
    return list(changes.filter(matches__in=wanted).order_by("matches"))


def changes_at(seat_ids: Iterable[int]) -> dict[int, RatingChange]:
    """By seat. Those of matches that do not count have none."""
    return RatingChange.objects.in_bulk(list(seat_ids))


def _finished(user_id: int) -> SeatQuerySet:
    return Seat.objects.credited_to(user_id).filter(
        match__status=Status.FINISHED, match__voided_at=None
    )
