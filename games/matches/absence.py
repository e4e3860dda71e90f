"""Who is at the table, and handing a seat to the stand-in and back."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches import forfeits, revisions, snapshot, tables, timing
from games.matches.choices import Clock, Status
from games.matches.errors import RefusedError
from games.matches.models import Match, Seat
from games.matches.snapshot import Player, Snapshot
from runtime.sql import among

# When a network fails for hundreds, telling their tables must not hold up every clock and bot.
SEATS_AT_ONCE = 20


def can_hand_over(match: Snapshot, user_id: int | None) -> list[Player]:
    """The seats that this user may give to the stand-in."""
    if match.status != Status.PLAYING or match.binding:
        return []
    is_host = user_id == match.host_id
    return [
        player
        for player in match.people
        if not player.away_since
        and (
            match.clock == Clock.NO_RUSH
            if player.owner_id == user_id
            else is_host and not player.connected
        )
    ]


def hand_over(code: str, user_id: int, seat_id: int) -> None:
    with _held(code) as (seen, match):
        if any(player.seat_id == seat_id and player.away_since for player in seen.people):
            return
        if all(player.seat_id != seat_id for player in can_hand_over(seen, user_id)):
            raise RefusedError(
                _(
                    "In a casual match, a bot can play for you at No rush. The host can also "
                    "let one play for a player who is offline."
                )
            )
        match.seats.filter(pk=seat_id).update(away_since=timezone.now())
        revisions.publish(match)


def come_back(code: str, user_id: int) -> None:
    """Take back every seat that the user plays."""
    with _held(code) as (seen, match):
        away = [player for player in seen.hand(user_id) if player.away_since]
        if away and seen.on_turn:
            seat_ids = [player.seat_id for player in away]
            match.seats.filter(pk__in=seat_ids).update(away_since=None, missed_turns=0)
            due = forfeits.awaited(seen) or seen.on_turn
            if due in away and due.away_since and (now := timezone.now()) > match.ready_at:
                # Only the time away is given back, or leaving for a moment would reset the clock.
                match.ready_at = min(match.ready_at + (now - due.away_since), now)
            revisions.publish(match)


@transaction.atomic
def set_auto_roll(user_id: int, on: bool) -> None:
    User.objects.filter(pk=user_id).update(auto_roll=on)
    # Snapshots hold the preference.
    for match in Match.objects.open_for(user_id).select_for_update():
        revisions.publish(match)


def note_connections(seat_ids: Collection[int]) -> None:
    """Note that these seats have their table open, and publish who has come or gone."""
    now = timezone.now()
    outdated = (
        Q(seen_at__lte=now - timing.SIGHTING_LASTS)
        | Q(seen_at__lt=F("match__started_at"))
        | Q(match__status=Status.WAITING, seen_at__lt=F("match__ready_at"))
    )
    Seat.objects.filter(outdated, pk__in=among(seat_ids)).update(seen_at=now)
    here = Q(seen_at__gt=now - timing.TO_DISCONNECT)
    changed = Seat.objects.filter(
        Q(here, connected=False) | Q(~here, connected=True),
        Q(match__status=Status.PLAYING)
        | Q(match__status=Status.WAITING, match__paired=True, invited=False),
        match__ended_at=None,
        user__isnull=False,
    )
    for code in set(changed.values_list("match__code", flat=True)[:SEATS_AT_ONCE]):
        with transaction.atomic():
            match = revisions.locked(code)
            changed.filter(match=match).update(connected=~F("connected"))
            revisions.publish(match)


def start_attended_rematches() -> None:
    """Start the paired rematches that all have accepted, and at which all have been seen since."""
    missing = Seat.objects.filter(
        Q(invited=True) | Q(seen_at__lt=OuterRef("ready_at")), match=OuterRef("pk")
    )
    waiting = Match.objects.open().filter(status=Status.WAITING, paired=True)
    attended = waiting.filter(~Exists(missing), rematch_of__isnull=False)
    for code in attended.values_list("code", flat=True)[:SEATS_AT_ONCE]:
        with transaction.atomic():
            match = revisions.locked(code)
            if match.status == Status.WAITING:
                tables.start_if_ready(match)


@contextmanager
def _held(code: str) -> Iterator[tuple[Snapshot, Match]]:
    """Lock the match, together with a snapshot of just that revision."""
    while True:
        seen = snapshot.load(code)
        with transaction.atomic():
            match = revisions.locked(code)
            if match.revision == seen.revision:
                yield seen, match
                return
