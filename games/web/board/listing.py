from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import prefetch_related_objects

from games.matches import timing
from games.matches.choices import Clock
from games.matches.models import Match, Seat
from games.ratings import careers
from games.ratings.models import RatingChange
from games.web.board import countdown


class Row(NamedTuple):
    match: Match
    seats: list[Seat]
    changes: list[RatingChange | None]  # in the order of the seats
    free_seats: int
    my_turn: bool
    away_since: datetime | None
    invited: bool

    @property
    def results(self) -> list[tuple[Seat, RatingChange | None]]:
        return list(zip(self.seats, self.changes, strict=True))

    @property
    def wants_me(self) -> bool:
        return self.my_turn or self.invited or self.away_since is not None

    @property
    def seconds_to_forfeit(self) -> int | None:
        """None unless the viewer is away from a match that they must stay at."""
        if not (self.away_since and self.match.binding):
            return None
        grace = timing.ALLOWANCES[Clock(self.match.clock)].to_forfeit
        return countdown.seconds_until(self.away_since + grace)


def rows(matches: Iterable[Match], user_id: int | None) -> list[Row]:
    """For matches that come with their players. Rated results and shared seats cost queries."""
    listed = list(matches)
    rated = (seat.pk for match in listed if match.counts for seat in match.seats.all())
    changes = careers.changes_at(rated)
    shared = [seat for match in listed for seat in match.seats.all() if seat.since is not None]
    prefetch_related_objects(shared, "former_holders__user")
    return [_row(match, user_id, changes) for match in listed]


def _row(match: Match, user_id: int | None, changes: dict[int, RatingChange]) -> Row:
    seats = list(match.seats.all())
    mine = [seat for seat in seats if user_id and seat.owner_id == user_id]
    my_turn = not match.paused_at and any(seat.color and seat.color == match.turn for seat in mine)
    in_play = [seat for seat in mine if match.turn and not (seat.place or match.paused_at)]
    away = next((seat.away_since for seat in in_play if seat.away_since), None)
    invited = any(seat.invited for seat in mine)
    free = match.seat_count - len(seats)
    return Row(match, seats, [changes.get(seat.pk) for seat in seats], free, my_turn, away, invited)
