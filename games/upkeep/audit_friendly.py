"""Checking what only a match among friends can have: moves taken back, and seats passed on."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine import replay
from games.matches import friendly, players
from games.matches.choices import Actor, Kind
from games.matches.log import Log
from games.matches.models import Match, Seat
from games.upkeep.audit_ratings import differ


def check(match: Match, seats: list[Seat]) -> Iterator[str]:
    shared = [seat for seat in seats if seat.since is not None]
    if match.binding and (shared or match.taken_back):
        yield "it binds its players, but a seat changed hands or a move was taken back"
    if match.taken_back:
        yield from _take_backs(match)
    for seat in seats:
        if bool(seat.guest) != bool(seat.guest_of_id):
            yield f"{seat.color or seat.pk} is a guest of nobody, or no guest"
        due = players.credit(seat) if match.settled_as else None
        yield from differ(f"the user for whom {seat.color} counts", seat.credit_id, due)
    for seat in shared:
        ends = [former.until for former in seat.former_holders.all()]
        if ends != sorted(ends) or ends[-1:] != [seat.since] or ends[-1] > match.length:
            yield f"{seat.color} changed hands at {seat.since}, and its holders left at {ends}"


def _take_backs(match: Match) -> Iterator[str]:
    rows = match.events.filter(seq__lte=match.seq).order_by("seq")
    for before, entry in pairwise(rows):
        is_own_move = before.kind == Kind.MOVE and before.seat_id == entry.seat_id
        if entry.kind == Kind.TAKE_BACK and not (is_own_move and before.actor == Actor.PLAYER):
            yield f"log, entry {entry.seq}: it takes back what that player had not just chosen"
            return
    log = Log(replay(match.opening))
    for event in match.read_log():
        if (log := log.then(*event)).retries > friendly.MAX_RETRIES:
            yield f"log, entry {log.seq}: one die is taken back too often"
