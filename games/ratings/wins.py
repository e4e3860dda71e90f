"""Counting rated wins by week, by month and for all time. Whoever writes has locked the Totals."""

from collections import Counter
from datetime import datetime

from django.db.models import F

from games.matches.models import Match
from games.ratings.models import WinCount


def periods(moment: datetime) -> dict[str, str]:
    """The calendar periods, in UTC, that hold this moment. A week begins on Monday."""
    return {"week": f"{moment:%G-W%V}", "month": f"{moment:%Y-%m}", "all": "all"}


def add(user_id: int, ended_at: datetime) -> None:
    for period in periods(ended_at).values():
        if not WinCount.objects.filter(user=user_id, period=period).update(wins=F("wins") + 1):
            WinCount.objects.create(user_id=user_id, period=period, wins=1)


def from_matches(user_id: int) -> Counter[str]:
    won = Match.objects.counted().played_by(user_id, place=1, spared=False)
    ends = filter(None, won.values_list("ended_at", flat=True).iterator())
    return Counter(period for ended_at in ends for period in periods(ended_at).values())


def recount(user_id: int) -> None:
    WinCount.objects.filter(user=user_id).delete()
    WinCount.objects.bulk_create(
        WinCount(user_id=user_id, period=period, wins=wins)
        for period, wins in from_matches(user_id).items()
    )
