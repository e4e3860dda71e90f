"""A stored match as a record. docs/records.md lists the keys, none of which may change."""

from datetime import datetime
from typing import Any

from games.engine import Record, dump_record
from games.engine.board import SEATING
from games.matches.choices import OPEN, Stakes
from games.matches.log import Entry
from games.matches.models import DiceSecret, Match, Seat


def read(match: Match) -> tuple[Record, list[Entry]]:
    """The record that the engine replays, and the entries from which it is made."""
    entries = match.read_log()
    events = tuple(entry.event for entry in entries)
    return Record(match.rules, SEATING[match.seat_count], events), entries


def export(match: Match) -> dict[str, Any]:
    """With all that a reader needs to check the dice, once the match is over."""
    record, entries = read(match)
    data = dump_record(record)
    events = data.pop("events")
    times = match.events.order_by("seq").values_list("at", flat=True)[: len(entries)]
    for event, entry, at in zip(events, entries, times, strict=True):
        event |= {"actor": entry.actor.value, "at": _time(at)}
        if entry.player_seed:
            event["seed"] = entry.player_seed
    seats = {seat.color: seat for seat in match.seats.all()}
    seated = [seats[color] for color in record.colors if color in seats]
    places = {seat.color: seat.place for seat in seated}
    secret = None if match.status in OPEN else DiceSecret.objects.get(match=match).seed
    return data | {
        "code": match.code,
        "status": match.status,
        "rated": match.stakes == Stakes.RATED,
        "voided": match.voided_at is not None,
        "clock": match.clock,
        "started_at": _time(match.started_at),
        "ended_at": _time(match.ended_at),
        "players": {seat.color: _holder(seat) for seat in seated},
        "display_names": {seat.color: seat.user.plain_name for seat in seated if seat.user},
        "places": places if places and all(places.values()) else None,
        "dice": {"commitment": match.commitment, "secret": secret},
        "events": events,
    }


def _holder(seat: Seat) -> dict[str, str]:
    if seat.user:
        return {"name": seat.user.username}
    return {"guest": seat.guest} if seat.guest else {"bot": seat.bot}


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z") if moment else None
