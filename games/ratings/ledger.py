"""Writing ratings: a match's as it is settled, and all later ones again when it is voided.

Rating again goes in steps, so that play goes on meanwhile. `Totals.stale_from` says where the next
step begins, so any process can take it, also after a crash. Until then, players keep the ratings
that they had.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from games.matches.models import Match, Seat
from games.ratings import formula
from games.ratings.formula import Skill
from games.ratings.models import Pool, Rating, RatingChange, Standing, Totals
from runtime.database import insert, with_rests
from runtime.sql import run

BATCH = 250  # matches in one step, which then holds the lock for some 15 ms

_COPY = f"""INSERT INTO ratings_rating (user_id, pool, {", ".join(Standing.FIELDS)}) {{select}}
    ON CONFLICT (user_id, pool) DO UPDATE
    SET {", ".join(f"{field} = excluded.{field}" for field in Standing.FIELDS)}"""


class Change(NamedTuple):
    """A row of RatingChange. With the model, rating a whole site takes five times as long."""

    seat_id: int
    settled_as: int
    user_id: int
    pool: str
    mu_before: float
    mu: float
    sigma: float
    matches: int
    wins: int
    played_at: datetime


class Span(NamedTuple):
    """The matches that were settled as these numbers, and those in between."""

    first: int
    last: int

    @classmethod
    def starting_at(cls, first: int) -> "Span | None":
        later = Match.objects.filter(settled_as__gte=first).order_by("settled_as")
        numbers = list(later.values_list("settled_as", flat=True)[:BATCH])
        return cls(first, numbers[-1] or 0) if numbers else None

    def seats(self) -> QuerySet[Seat]:
        return Seat.objects.filter(match__settled_as__range=self)


def changes(span: Span) -> Iterator[Change]:
    """What these matches do to their players, after the stored changes of earlier matches."""
    earlier = _latest(span, RatingChange.objects.filter(settled_as__lt=span.first))
    stored = earlier.values_list("user", "pool", "mu", "sigma", "matches", "wins")
    standings = {
        (user, pool): (Skill(mu, sigma), matches, wins)
        for user, pool, mu, sigma, matches, wins in stored
    }
    counted = Match.objects.counted().filter(settled_as__range=span)
    seats = (
        Seat.objects.filter(match__in=counted)
        .annotate(pool=Pool.of_match("match"), number=F("match__settled_as"))
        .annotate(ended_at=F("match__ended_at"))
        .order_by("number", "place", "pk")
        .values_list("id", "number", "user", "pool", "place", "spared", "ended_at", named=True)
    )
    for number, group in groupby(seats, attrgetter("number")):
        placed = list(group)
        before = [standings.get((seat.user, seat.pool), (Skill(), 0, 0)) for seat in placed]
        skills = [skill for skill, _, _ in before]
        if placed[0].pool == Pool.TEAMS:
            rated = formula.rate_teams(skills[:2], skills[2:])
        else:
            rated = formula.rate(skills[0], skills[1:])
        for seat, (old, matches, wins), new in zip(placed, before, rated, strict=True):
            skill = old if seat.spared else new
            matches, wins = matches + 1, wins + (seat.place == 1)
            standings[seat.user, seat.pool] = skill, matches, wins
            yield Change(
                seat.id, number, seat.user, seat.pool, old.mu, *skill, matches, wins, seat.ended_at
            )


def enter(number: int) -> None:
    """Rate the match that was settled as this number. The caller has locked the Totals."""
    span = Span(number, number)
    _store(span, list(changes(span)))


def amend(number: int) -> None:
    """That match has come to count, or ceased to. Call `catch_up` after the transaction."""
    _outdate(number + 1)
    enter(number)
    _baseless(Rating.objects.filter(user__in=Span(number, number).seats().values("user"))).delete()


def rebuild(progress: Callable[[int], object] = int) -> None:
    """Rate every match again, trusting nothing that is stored. `progress` gets the number done."""
    fitting = RatingChange.objects.filter(
        settled_as=F("seat__match__settled_as"),
        seat__match__in=Match.objects.counted(),
        user=F("seat__user"),
        pool=Pool.of_match("seat__match"),
    )
    strays = RatingChange.objects.exclude(pk__in=fitting)
    for wrong in (strays, _baseless(Rating.objects.all())):
        if wrong.exists():  # even a deletion that finds nothing would hold the lock while it looks
            wrong.delete()
    _outdate(0)
    for done in _steps():
        progress(done)


def catch_up() -> None:
    """With rests, since it runs in the server, and shares the interpreter with every table."""
    for _ in with_rests(_steps()):
        pass


def _steps() -> Iterator[int]:
    while (done := Totals.read().stale_from) is not None:
        yield done
        step()


def step() -> None:
    """The sums are done before the lock is taken, which leaves moves the time to take it."""
    seen = Totals.read()
    if seen.stale_from is None:
        return
    span = Span.starting_at(seen.stale_from)
    made = list(changes(span)) if span else []
    with transaction.atomic():
        totals = Totals.locked()
        if totals.revision != seen.revision:
            return  # another has taken this step, or voided a match
        if span:
            _store(span, made)
        _resume_at(totals, span.last + 1 if span else seen.stale_from)


@transaction.atomic
def _outdate(first: int) -> None:
    totals = Totals.locked()
    _resume_at(totals, first if totals.stale_from is None else min(first, totals.stale_from))


def _resume_at(totals: Totals, number: int) -> None:
    """Under the lock, since a match that is settled meanwhile starts from stale ratings."""
    totals.stale_from = number if Match.objects.filter(settled_as__gte=number).exists() else None
    totals.revision += 1
    totals.save()


def _latest(span: Span, among: QuerySet[RatingChange]) -> QuerySet[RatingChange]:
    """For each player of these matches, their last change in the match's pool."""
    own = among.filter(user=OuterRef("user"), pool=OuterRef("pool")).order_by("-settled_as")
    seats = span.seats().annotate(pool=Pool.of_match("match"))
    return RatingChange.objects.filter(pk__in=seats.values_list(Subquery(own.values("pk")[:1])))


def _baseless(ratings: QuerySet[Rating]) -> QuerySet[Rating]:
    own = RatingChange.objects.filter(user=OuterRef("user"), pool=OuterRef("pool"))
    return ratings.exclude(Exists(own))


def _store(span: Span, made: list[Change]) -> None:
    """Replace the span's changes, and the ratings of those who have played no match since."""
    RatingChange.objects.filter(seat__in=span.seats()).delete()
    insert(RatingChange, Change._fields, made)
    last = _latest(span, RatingChange.objects.all()).filter(settled_as__lte=span.last)
    select, values = last.values_list("user", "pool", *Standing.FIELDS).query.sql_with_params()
    run(_COPY.format(select=select), *values)
