"""Reminding players of a turn that they are not looking at. Play never waits for this."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from games.lobby import presence
from games.matches import timing
from games.matches.choices import Clock, Status
from games.matches.models import Seat
from games.notices import outbox
from games.notices.kinds import AGAINST, Kind
from games.notices.models import Alert, Look, Preferences, Reminder, Subscription
from runtime.sql import among

NEARLY_UP = {
    Clock.NO_RUSH: timedelta(hours=6),
    Clock.STANDARD: timedelta(seconds=60),
    Clock.FAST: timedelta(seconds=30),
}
# By then a forced move or an auto-roll has been made, so the match does wait for its player.
SETTLED = timedelta(seconds=2)


def remind() -> None:
    _note_looks()
    _drop_overtaken()
    now, by_mail = timezone.now(), Preferences.objects.filter(by_mail=True).values("user")
    awaited = Seat.objects.filter(
        Q(user__in=Subscription.objects.values("user")) | Q(user__in=by_mail),
        ~Exists(Look.objects.filter(user=OuterRef("user"), key=OuterRef("match__code"))),
        match__ended_at=None,
        match__status=Status.PLAYING,
        match__paused_at=None,
        match__started_at__lte=now - timing.TO_DISCONNECT,  # their page may be loading
        match__ready_at__lte=now - SETTLED,
        color=F("match__turn"),
        away_since=None,
    )
    if not (seats := list(awaited.select_related("match"))):
        return
    sent = Reminder.objects.filter(key__in=awaited.values("match__code"))
    done = set(sent.values_list("key", "seq", "kind"))
    for seat in seats:
        match, clock = seat.match, Clock(seat.match.clock)
        kind = Kind.HURRY if seat.deadline - now <= NEARLY_UP[clock] else Kind.TURN
        if (kind == Kind.HURRY or clock == Clock.NO_RUSH) and (
            match.code,
            match.seq,
            kind,
        ) not in done:
            _send_once(seat, kind)


def _note_looks() -> None:
    """For every process, since any may send a reminder. A glance elsewhere ends no look."""
    now, in_view = timezone.now(), presence.in_view()
    # Whoever has ever asked for alerts or mail has preferences.
    asked = Preferences.objects.filter(user__in=among({user_id for user_id, _code in in_view}))
    user_ids = set(asked.values_list("user", flat=True))
    Look.objects.bulk_create(
        [Look(user_id=pk, key=code, at=now) for pk, code in sorted(in_view) if pk in user_ids],
        update_conflicts=True,
        update_fields=["at"],
        unique_fields=["user", "key"],
    )
    if (ended := Look.objects.filter(at__lte=now - timing.TO_DISCONNECT)).exists():
        ended.delete()


def _drop_overtaken() -> None:
    """A reminder may still be waiting for its service when the turn has passed."""
    on_turn = Seat.objects.filter(
        user=OuterRef("user"),
        match__code=OuterRef("key"),
        color=F("match__turn"),
        match__paused_at=None,
    )
    if (overtaken := Alert.objects.filter(~Exists(on_turn), kind__in=AGAINST)).exists():
        overtaken.delete()


@transaction.atomic
def _send_once(seat: Seat, kind: Kind) -> None:
    assert seat.user_id
    match = seat.match
    _reminder, is_new = Reminder.objects.get_or_create(
        key=match.code,
        seq=match.seq,
        kind=kind,
        defaults={"user_id": seat.user_id, "at": timezone.now()},
    )
    if is_new:
        alert = Alert(kind=kind, key=match.code, topic=match.code, by_id=_opponent(seat))
        outbox.add([seat.user_id], alert, seat.deadline)
        if kind == Kind.HURRY and match.clock == Clock.NO_RUSH:
            outbox.add_mail(seat.user_id, alert, seat.deadline)


def _opponent(seat: Seat) -> int | None:
    """One name is enough to tell a player's matches apart."""
    others = seat.match.seats.filter(user__is_active=True, place=None).exclude(pk=seat.pk)
    for other in others.order_by("position", "pk"):
        if not seat.match.teams or other.position % 2 != seat.position % 2:
            return other.user_id
    return None
