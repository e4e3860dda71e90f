"""A club's tournaments other than its evenings, which must not get in their way."""

from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.tournaments.models import Phase, Slot, Tournament

SOON = timedelta(hours=1)
# Then one with no start time may have been forgotten, and would hold the big screen for months.
NEW_FOR = timedelta(days=1)


def at_hand(club_id: int) -> QuerySet[Tournament]:
    """Those that are running, the latest first, and then those that may start at any moment."""
    now = timezone.now()
    is_near = Q(starts_at=None, created_at__gt=now - NEW_FOR) | Q(starts_at__lt=now + SOON)
    theirs = Tournament.objects.open().filter(club=club_id, is_evening=False)
    latest = F("started_at").desc(nulls_last=True)
    return theirs.filter(is_near | Q(phase=Phase.RUNNING)).order_by(latest, "-pk")


def engaged(club_id: int) -> QuerySet[Slot]:
    """The places of those who are called to a table, or are playing at one."""
    is_called = Q(fixture__match=None, entrant__departure="")
    return Slot.objects.filter(
        is_called | Q(fixture__match__isnull=False, arrived=True),
        fixture__tournament__in=at_hand(club_id),
        fixture__decided=False,
    )
