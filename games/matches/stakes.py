"""Whether a table's match will be rated. That is fixed at its start, before any result is known."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import combinations

from django.utils import timezone

from games.matches.choices import Preset, Stakes, Status
from games.matches.models import Match, Seat

# Room for an evening of rematches, and little gain from a second account that keeps resigning.
DAILY_CAP = 10
DAY = timedelta(days=1)


def can_be_rated(match: Match, seats: Sequence[Seat]) -> bool:
    return match.preset != Preset.CUSTOM and all(seat.user_id for seat in seats)


def with_these_seats(match: Match, seats: Sequence[Seat], *, starting: bool) -> Stakes:
    if match.stakes == Stakes.CASUAL or not can_be_rated(match, seats):
        return Stakes.CASUAL
    # Whoever accepts a casual match must not find themselves in a rated one.
    if (starting and match.stakes == Stakes.CAPPED) or _most_meetings(seats) >= DAILY_CAP:
        return Stakes.CAPPED
    return Stakes.RATED


def _most_meetings(seats: Sequence[Seat]) -> int:
    """How many rated matches of the last day any two of these players have shared."""
    recent = Seat.objects.filter(
        user__in=[seat.user_id for seat in seats],
        match__stakes=Stakes.RATED,
        match__started_at__gt=timezone.now() - DAY,
        match__voided_at=None,
    ).exclude(match__status=Status.ABORTED)
    met = set(recent.values_list("match", "user"))
    return max(
        (
            sum((match_id, other.user_id) in met for match_id, user in met if user == one.user_id)
            for one, other in combinations(seats, 2)
        ),
        default=0,
    )
