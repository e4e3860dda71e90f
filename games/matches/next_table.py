"""A rematch among friends before it starts: who plays it, by what rules, and who decides that."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Rules
from games.engine.record import dump_rules
from games.engine.rules import for_seats
from games.matches import admission, news, revisions, seating, sizing, tables, timing
from games.matches.choices import PLAYED, Clock, Preset, Stakes, Status, Wish
from games.matches.errors import RefusedError
from games.matches.models import Match, Seat


@transaction.atomic
def ask_for_a_seat(code: str, user_id: int) -> None:
    """On a result or at its next table, which then waits for its host."""
    match = revisions.locked(code)
    admission.require_unbarred(user_id)
    if match.status not in PLAYED:
        _require_changeable(match)
    if match.spectators.filter(user=user_id).update(wish=Wish.ASKING):
        match.held |= match.status == Status.WAITING
        revisions.publish(match)
        for following in match.rematches.filter(status=Status.WAITING):
            ask_for_a_seat(following.code, user_id)


@transaction.atomic
def hold(code: str, host_id: int) -> None:
    match = _hosted(code, host_id)
    match.ready_at = timezone.now()
    revisions.publish(match)


@transaction.atomic
def swap_in(code: str, host_id: int, user_id: int, seat_id: int | None) -> None:
    """Offer a watcher this seat, or a free one."""
    match = _hosted(code, host_id)
    if match.seats.filter(user=user_id).exists():
        return
    if not match.spectators.filter(user=user_id).exists():
        raise RefusedError(_("They are no longer watching."))
    position = None
    if seat_id is not None:
        if not (given_up := match.seats.filter(pk=seat_id).first()):
            raise RefusedError(_("There is no such seat."))
        position = given_up.position
        seating.vacate(match, given_up, by=host_id)
    seating.add(match, seat := Seat(user_id=user_id, invited=user_id != host_id), position)
    news.invited(match, [seat], host_id)


@transaction.atomic
def amend(code: str, host_id: int, rules: Rules, seat_count: int, clock: Clock) -> None:
    """Under other rules or another clock, everyone is asked again."""
    match = _hosted(code, host_id)
    rules = for_seats(rules, seat_count)
    if (rules, clock) != (for_seats(match.rules, seat_count), match.clock):
        match.options = dump_rules(rules)
        match.preset, match.teams, match.clock = Preset.of(rules), rules.teams, clock
        sizing.ask_again(match)
    sizing.resize(match, seat_count)
    tables.reseated(match, host_id)


def replace_absent_hosts() -> None:
    """One who has left the site or does not answer must not keep the others waiting."""
    now = timezone.now()
    seats, a_while_ago = Seat.objects.filter(match=OuterRef("pk")), now - timing.TO_ANSWER
    silent = seats.filter(user=OuterRef("host"), invited=True, seen_at__lt=a_while_ago)
    present = Q(invited=False, bot="", seen_at__gt=now - timing.TO_DISCONNECT)
    hostless = Match.objects.open().filter(
        Q(host__seen_at__lt=a_while_ago) | Exists(silent),
        Exists(seats.filter(present)),
        status=Status.WAITING,
        rematch_of__isnull=False,
        stakes=Stakes.CASUAL,
        paired=False,
    )
    for code in list(hostless.values_list("code", flat=True)):
        with transaction.atomic():
            match = revisions.locked(code)
            heirs = {seat.owner_id for seat in match.seats.filter(present)}
            if match.status == Status.WAITING and heirs and match.host_id not in heirs:
                match.host_id = min(filter(None, heirs))
                revisions.publish(match)


def _hosted(code: str, host_id: int) -> Match:
    """Once its host has begun to change it, nobody's answer starts it under their hands."""
    match = seating.hosted(code, host_id)
    admission.require_unbarred(host_id)
    _require_changeable(match)
    match.held = True
    return match


def _require_changeable(match: Match) -> None:
    seating.require_waiting(match)
    if not match.is_changeable:
        raise RefusedError(_("Only a rematch among friends can be changed."))
