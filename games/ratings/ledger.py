"""Writing ratings: one match at a time, or again from the matches."""

from collections.abc import Callable, Iterable, Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.matches.models import Match, Seat
from games.ratings import formula
from games.ratings.formula import Skill
from games.ratings.models import Pool, Rating, RatingChange, Standing, Totals

BATCH = 500

Standings = dict[tuple[int | None, str], Standing]  # by user and pool


def changes(match: Match, seats: Sequence[Seat], before: Standings) -> list[RatingChange]:
    """What a rated match does to its players. Nothing is read or saved."""
    pool = Pool.of(match.seat_count, match.teams)
    placed = sorted(seats, key=lambda seat: (seat.place, seat.pk))
    earlier = [before.get((seat.user_id, pool)) for seat in placed]
    skills = [standing.skill if standing else Skill() for standing in earlier]
    won = sum(seat.place == 1 for seat in seats)
    if match.teams:
        rated = formula.rate_teams(skills[:won], skills[won:])
    else:
        rated = formula.rate(skills[0], skills[1:])
    after = [
        old if seat.spared else new for seat, old, new in zip(placed, skills, rated, strict=True)
    ]
    assert match.ended_at
    return [
        RatingChange(
            seat_id=seat.pk,
            user_id=seat.user_id or 0,
            pool=pool,
            mu_before=old.mu,
            mu=new.mu,
            sigma=new.sigma,
            matches=(standing.matches if standing else 0) + 1,
            wins=(standing.wins if standing else 0) + (seat.place == 1),
            played_at=match.ended_at,
        )
        for seat, standing, old, new in zip(placed, earlier, skills, after, strict=True)
    ]


def enter(matches: Sequence[Match]) -> None:
    """Rate these, in this order, after all that are rated. The caller has locked the Totals."""
    user_ids = {seat.user_id for match in matches for seat in match.seats.all()}
    current: Standings = {(r.user_id, r.pool): r for r in Rating.objects.filter(user__in=user_ids)}
    made: list[RatingChange] = []
    for match in matches:
        new = changes(match, list(match.seats.all()), current)
        current |= {(change.user_id, change.pool): change for change in new}
        made += new
    RatingChange.objects.bulk_create(made)
    _copy_to_ratings(latest for latest in current.values() if isinstance(latest, RatingChange))


@transaction.atomic
def rebuild(since: int = 0, progress: Callable[[int], object] = int) -> None:
    """Rate again the matches from this settling number on. `progress` gets each batch's size."""
    Totals.locked()
    _roll_back(since)
    counted = Match.objects.counted().prefetch_related("seats").order_by("settled_as")
    while batch := list(counted.filter(settled_as__gte=since)[:BATCH]):
        enter(batch)
        progress(len(batch))
        since = (batch[-1].settled_as or 0) + 1


def _roll_back(since: int) -> None:
    if not since:
        RatingChange.objects.all().delete()
        Rating.objects.all().delete()
        return
    undone = RatingChange.objects.filter(seat__match__settled_as__gte=since)
    same = {"user": OuterRef("user"), "pool": OuterRef("pool")}
    # What each player had before the first of their changes that is undone.
    kept = RatingChange.objects.filter(
        Exists(undone.filter(**same, matches=OuterRef("matches") + 1)),
        user__in=undone.values("user"),
        seat__match__settled_as__lt=since,
    )
    Rating.objects.filter(Exists(undone.filter(**same, matches=1))).delete()
    _copy_to_ratings(kept)
    undone.delete()


def _copy_to_ratings(latest: Iterable[RatingChange]) -> None:
    Rating.objects.bulk_create(
        [Rating(user_id=one.user_id, pool=one.pool, **one.values()) for one in latest],
        update_conflicts=True,
        unique_fields=["user", "pool"],
        update_fields=Standing.FIELDS,
    )
