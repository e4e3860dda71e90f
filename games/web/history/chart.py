"""A rating over time, as the line that templates/history/profile/chart.html draws."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil, floor
from typing import NamedTuple

from games.ratings.models import RatingChange

GRID = 20  # rating points, of which the top and the bottom are multiples
LEAD_IN = 4  # the percentage of the width before the first match, for the rating before it


class Chart(NamedTuple):
    points: str  # in a box of 100 by 100
    top: int
    middle: int
    bottom: int
    first: datetime
    last: datetime


def draw(changes: Sequence[RatingChange]) -> Chart:
    values = [changes[0].mu_before, *(change.mu for change in changes)]
    top, bottom = ceil(max(values) / GRID) * GRID, floor(min(values) / GRID) * GRID
    if top == bottom:  # a rating that never left a line of the grid
        top, bottom = top + GRID, bottom - GRID
    # A match that is settled late may have ended before the one settled ahead of it.
    times = sorted(change.played_at for change in changes)
    span = times[-1] - times[0]
    across = [LEAD_IN + (100 - LEAD_IN) * ((at - times[0]) / span if span else 1) for at in times]
    points = (
        f"{x:.1f},{100 * (top - value) / (top - bottom):.1f}"
        for x, value in zip([0, *across], values, strict=True)
    )
    return Chart(" ".join(points), top, (top + bottom) // 2, bottom, times[0], times[-1])
