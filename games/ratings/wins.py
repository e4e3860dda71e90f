"""Counting rated wins by week, by month and for all time. Whoever writes has locked the Totals."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import F

from games.matches.models import Match, Seat
from games.ratings.models import Totals, WinCount
from runtime.database import insert


def periods(moment: datetime) -> dict[str, str]:
    """The calendar periods, in UTC, that hold this moment. A week begins on Monday."""
    return {"week": f"{moment:%G-W%V}", "month": f"{moment:%Y-%m}", "all": "all"}


def add(match: Match, by: int = 1) -> None:
    """For the winners of a match that has come to count, or with -1 has ceased to."""
    assert match.ended_at
    for seat in match.seats.filter(place=1, spared=False):
        assert seat.user_id
        for period in periods(match.ended_at).values():
            count = WinCount.objects.filter(user=seat.user_id, period=period)
            if not count.update(wins=F("wins") + by) and by > 0:
                count.create(user_id=seat.user_id, period=period, wins=by)
        WinCount.objects.filter(user=seat.user_id, wins=0).delete()


def from_matches(user_ids: Collection[int]) -> Counter[tuple[int, str]]:
    """By user and period."""
    won = Seat.objects.filter(user__in=user_ids, place=1, spared=False)
    counted = Match.objects.counted().filter(seats__in=won)
    return Counter(
        (user, period)
        for user, ended_at in counted.values_list("seats__user", "ended_at")
        if ended_at
        for period in periods(ended_at).values()
    )


@transaction.atomic
def recount(user_ids: Collection[int]) -> None:
    Totals.locked()
    WinCount.objects.filter(user__in=user_ids).delete()
    counts = [(*key, wins) for key, wins in from_matches(user_ids).items()]
    insert(WinCount, ("user_id", "period", "wins"), counts)
