"""Changing how many play at a table that is waiting."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine import Color, Rules
from games.engine.board import SEATING
from games.engine.record import dump_rules
from games.engine.rules import for_seats
from games.matches import admission, colors, news, revisions, seating, tables
from games.matches.choices import Stakes, Status
from games.matches.errors import RefusedError
from games.matches.models import Match


@transaction.atomic
def add_seat(code: str, host_id: int, seat_count: int) -> None:
    """So as to have this many, which a second tap does not change."""
    match = _hosted(code, host_id)
    if seat_count > most_seats(match.rules):
        raise RefusedError(_("This table has no room for more seats."))
    if seat_count > match.seat_count:
        _resize_with_consent(match, seat_count)
        tables.reseated(match, host_id)


@transaction.atomic
def start(code: str, host_id: int) -> None:
    """Without the seats that are free."""
    if revisions.locked(code).status == Status.PLAYING:
        return
    match = _hosted(code, host_id)
    seats = list(match.seats.all())
    if awaited := next((seat for seat in seats if seat.invited), None):
        raise RefusedError(_("%(name)s has not answered yet.") % {"name": awaited.name})
    if len(seats) < fewest_seats(match.rules):
        raise RefusedError(_("There are too few players. Fill a seat first."))
    _resize_with_consent(match, len(seats))
    match.held = False
    tables.reseated(match, host_id)


def fewest_seats(rules: Rules) -> int:
    return 4 if rules.teams else min(SEATING)


def most_seats(rules: Rules) -> int:
    return 4 if rules.teams else max(SEATING)


def resize(match: Match, seat_count: int) -> None:
    """Of colors that can no longer all be had, those who sat down first keep theirs."""
    seats = list(match.seats.order_by("position"))
    if len(seats) > seat_count:
        raise RefusedError(_("More players than that have seats. Take one off the table first."))
    if seat_count != match.seat_count:
        match.seat_count, match.by_lot = seat_count, True
        for position, seat in enumerate(seats):
            seat.position = position
    match.options = dump_rules(rules := for_seats(match.rules, seat_count))
    kept: dict[int, Color] = {}
    for seat in sorted(seats, key=lambda seat: seat.pk):
        wish = {seat.position: Color(seat.chosen_color)} if seat.chosen_color else {}
        if colors.are_possible(rules, seat_count, kept | wish, match.stakes):
            kept |= wish
        else:
            seat.chosen_color = ""
        seat.save(update_fields=["position", "chosen_color"])


def ask_again(match: Match) -> None:
    """The terms are no longer those that its players sat down to."""
    match.amendments += 1
    match.seats.filter(bot="").update(invited=True)
    match.seats.owned_by(match.host_id).update(invited=False)
    news.invited(match, match.seats.all(), match.host_id)


def _resize_with_consent(match: Match, seat_count: int) -> None:
    """A rating is at stake against so many, and no other number."""
    must_ask = match.stakes != Stakes.CASUAL and seat_count != match.seat_count
    resize(match, seat_count)
    if must_ask:
        ask_again(match)


def _hosted(code: str, host_id: int) -> Match:
    match = seating.hosted(code, host_id)
    admission.require_unbarred(host_id)
    seating.require_waiting(match)
    match.held = match.is_changeable
    return match
