from collections.abc import Iterable
from typing import NamedTuple

from games.matches.models import Match, Seat
from games.web.presenters import rulebook


class Row(NamedTuple):
    match: Match
    rules_name: str
    seats: list[Seat]
    free_seats: int
    my_turn: bool


def rows(matches: Iterable[Match], user_id: int | None) -> list[Row]:
    return [_row(match, user_id) for match in matches]


def _row(match: Match, user_id: int | None) -> Row:
    seats = list(match.seats.all())
    mine = {seat.color for seat in seats if seat.user_id == user_id and seat.color}
    free = match.seat_count - len(seats)
    return Row(match, rulebook.name(match.rules), seats, free, match.turn in mine)
