from collections.abc import Iterable
from typing import NamedTuple

from games.matches.choices import Status
from games.matches.models import Match, Seat
from games.web.presenters import rulebook


class Row(NamedTuple):
    match: Match
    rules_name: str
    seats: list[Seat]
    free_seats: int
    my_turn: bool
    away: bool
    invited: bool


def rows(matches: Iterable[Match], user_id: int | None) -> list[Row]:
    return [_row(match, user_id) for match in matches]


def _row(match: Match, user_id: int | None) -> Row:
    seats = list(match.seats.all())
    mine = [seat for seat in seats if user_id and seat.owner_id == user_id]
    my_turn = any(seat.color and seat.color == match.turn for seat in mine)
    away = match.status == Status.PLAYING and any(seat.away_since for seat in mine)
    invited = any(seat.invited for seat in mine)
    free = match.seat_count - len(seats)
    return Row(match, rulebook.name(match.rules), seats, free, my_turn, away, invited)
