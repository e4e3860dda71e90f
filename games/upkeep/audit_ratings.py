"""Checking ratings and counts of wins against the matches."""

from collections import Counter
from collections.abc import Iterator
from math import isclose

from django.db.models import Exists, OuterRef

from accounts.models import User
from games.matches.models import Seat
from games.ratings import ledger, wins
from games.ratings.models import Rating, RatingChange, Totals, WinCount


def check_changes(span: ledger.Span) -> Iterator[str]:
    """Each must follow from its player's last. With the first right, so are all."""
    rows = RatingChange.objects.filter(seat__in=span.seats()).values_list(*ledger.Change._fields)
    stored = {row[0]: row for row in rows}
    stale_from = Totals.read().stale_from
    try:
        changes = list(ledger.changes(span))
    except ValueError as error:  # a match lacks a side
        yield f"site: the matches settled as {span.first} to {span.last} cannot be rated: {error}"
        return
    for right in changes:
        if stale_from is not None and right.settled_as >= stale_from:
            return
        if (row := stored.get(right.seat_id, right)) != right:
            seat = Seat.objects.get(pk=right.seat_id)
            for field, *values in zip(right._fields, row, right, strict=True):
                what = f"match {seat.match.code}: {field} in {seat.name}'s rating change"
                yield from differ(what, *values)


def check_players(user_ids: list[int]) -> Iterator[str]:
    names = dict(User.objects.filter(pk__in=user_ids).values_list("pk", "username"))
    later = RatingChange.objects.filter(
        user=OuterRef("user"), pool=OuterRef("pool"), settled_as__gt=OuterRef("settled_as")
    )
    ratings, latest = (
        {(one.user_id, one.pool): one for one in rows.filter(user__in=user_ids)}
        for rows in (Rating.objects.all(), RatingChange.objects.exclude(Exists(later)))
    )
    for user, pool in sorted(ratings | latest):
        for field in Rating.FIELDS:
            values = (getattr(rows.get((user, pool)), field, None) for rows in (ratings, latest))
            yield from differ(f"player {names[user]}: {field} of the {pool} rating", *values)
    counts = WinCount.objects.filter(user__in=user_ids).values_list("user", "period", "wins")
    stored = Counter({(user, period): count for user, period, count in counts})
    right = wins.from_matches(user_ids)
    for user, period in sorted(stored | right):
        what = f"player {names[user]}: the count of wins ({period})"
        yield from differ(what, stored[user, period], right[user, period])


def differ(what: str, stored: object, right: object) -> Iterator[str]:
    # Another machine's `exp` may round the last digit otherwise.
    close = isinstance(stored, float) and isinstance(right, float) and isclose(stored, right)
    if stored != right and not close:
        yield f"{what} is {stored}, and should be {right}"
