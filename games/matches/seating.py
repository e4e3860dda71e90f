"""A table before its match starts: opening it, sitting down, getting up, calling it off."""

from dataclasses import asdict
from random import SystemRandom

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Rules
from games.engine.board import SEATING
from games.matches import push
from games.matches.dice import Dice
from games.matches.errors import RefusedError
from games.matches.models import DiceSecret, Match, Status, Visibility


@transaction.atomic
def open_table(host_id: int, rules: Rules, seat_count: int, visibility: Visibility) -> Match:
    dice = Dice.draw()
    match = Match.objects.create(
        host_id=host_id,
        options=asdict(rules),
        seat_count=seat_count,
        visibility=visibility,
        commitment=dice.commitment,
    )
    DiceSecret.objects.create(match=match, seed=dice.secret)
    match.seats.create(user_id=host_id)
    return match


@transaction.atomic
def join(code: str, user_id: int) -> None:
    """Take a seat, unless the user has one. Taking the last starts the match."""
    match = _locked(code)
    if match.seats.filter(user=user_id).exists():
        return
    if match.status == Status.PLAYING:
        raise RefusedError(_("Every seat is taken. You can watch the match."))
    _require_waiting(match)
    match.seats.create(user_id=user_id)
    if match.seats.count() == match.seat_count:
        _start(match)
    _save(match)


@transaction.atomic
def leave(code: str, user_id: int) -> None:
    _unseat(_locked(code), user_id)


@transaction.atomic
def remove(code: str, host_id: int, user_id: int) -> None:
    match = _locked(code)
    _require_host(match, host_id)
    _unseat(match, user_id)


@transaction.atomic
def cancel(code: str, host_id: int) -> None:
    match = _locked(code)
    _require_host(match, host_id)
    if match.status == Status.CANCELLED:
        return
    _require_waiting(match)
    match.status = Status.CANCELLED
    match.ended_at = timezone.now()
    _save(match)


def _start(match: Match) -> None:
    colors = SEATING[match.seat_count]
    drawn = SystemRandom().sample(colors, len(colors))
    for seat, color in zip(match.seats.all(), drawn, strict=True):
        seat.color = color
        seat.save()
    match.status = Status.PLAYING
    match.turn = colors[0]
    match.started_at = timezone.now()


def _unseat(match: Match, user_id: int) -> None:
    if seat := match.seats.filter(user=user_id).first():
        _require_waiting(match)
        if user_id == match.host_id:
            raise RefusedError(_("The host cannot leave, but can cancel the table."))
        seat.delete()
        _save(match)


def _locked(code: str) -> Match:
    return Match.objects.select_for_update().get(code=code)


def _save(match: Match) -> None:
    match.revision += 1
    match.save()
    push.after_commit(match.pk, match.revision)


def _require_host(match: Match, user_id: int) -> None:
    if user_id != match.host_id:
        raise RefusedError(_("Only the host can do that."))


def _require_waiting(match: Match) -> None:
    if match.status == Status.CANCELLED:
        raise RefusedError(_("The host has cancelled this table."))
    if match.status != Status.WAITING:
        raise RefusedError(_("The match has already started."))
