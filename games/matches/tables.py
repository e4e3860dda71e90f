"""Opening a table, and starting its match once it is full."""

from collections.abc import Sequence
from dataclasses import asdict
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Rules
from games.engine.board import SEATING
from games.matches import admission, revising, stakes, timing
from games.matches.choices import Clock, Preset, Reason, Stakes, Status, Visibility
from games.matches.dice import Dice
from games.matches.errors import RefusedError
from games.matches.models import DiceSecret, Match, Seat

MAX_OPEN_TABLES = 20


class Terms(NamedTuple):
    rules: Rules
    seat_count: int
    visibility: Visibility = Visibility.PRIVATE
    clock: Clock = Clock.NO_RUSH
    paired: bool = False
    rated: bool = False  # if the rules and the seats allow it
    tournament_code: str = ""


@transaction.atomic
def open_table(host_id: int, terms: Terms, others: Sequence[Seat] = ()) -> Match:
    require_room(host_id)
    return create(host_id, terms, [Seat(user_id=host_id), *others])


def require_room(host_id: int) -> None:
    """Call it in the transaction that opens the table: the lock makes racing requests queue."""
    host = User.objects.locked(host_id)
    admission.require_unbarred(host_id)
    if Match.objects.open().filter(host=host).count() >= MAX_OPEN_TABLES:
        full = _("You host %(limit)d open tables, which is the limit. Finish or cancel one first.")
        raise RefusedError(full % {"limit": MAX_OPEN_TABLES})


@transaction.atomic
def create(
    host_id: int, terms: Terms, seats: Sequence[Seat], rematch_of: Match | None = None
) -> Match:
    if not terms.tournament_code:  # whose draw has kept apart all that it can
        admission.require_compatible(seat.user_id for seat in seats)
    dice = Dice.draw()
    match = Match.objects.create(
        host_id=host_id,
        options=asdict(terms.rules),
        preset=Preset.of(terms.rules),
        seat_count=terms.seat_count,
        visibility=terms.visibility,
        clock=terms.clock,
        paired=terms.paired,
        tournament_code=terms.tournament_code,
        stakes=Stakes.RATED if terms.rated else Stakes.CASUAL,
        rematch_of=rematch_of,
        commitment=dice.commitment,
    )
    DiceSecret.objects.create(match=match, seed=dice.secret)
    for seat in seats:
        match.seats.add(seat, bulk=False)
    reseated(match)
    return match


def reseated(match: Match) -> None:
    """Publish a change of seats. If it fills the table, the match starts."""
    match.ready_at = timezone.now()
    seats = list(match.seats.all())
    full = sum(not seat.invited for seat in seats) == match.seat_count
    match.stakes = stakes.with_these_seats(match, seats, starting=full)
    if full:
        if match.paired and Seat.objects.in_paired_play([seat.user_id for seat in seats]):
            # Since this rematch was asked for, one of its players has found other strangers.
            revising.call_off(match, Reason.WITHDRAWN)
            return
        colors = SEATING[match.seat_count]
        for seat, drawn in zip(seats, SystemRandom().sample(colors, len(colors)), strict=True):
            seat.color = seat.color or drawn
            seat.bank = timing.ALLOWANCES[Clock(match.clock)].bank
            seat.save()
        match.status = Status.PLAYING
        match.turn = colors[0]
        match.started_at = match.ready_at
    revising.publish(match)
