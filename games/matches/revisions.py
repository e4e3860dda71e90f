"""Changes to a match that add nothing to its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Least
from django.utils import timezone

from games.matches import news, push, snapshot
from games.matches.choices import Reason, Status
from games.matches.models import Match, MatchQuerySet, Seat, Spectator
from games.matches.schedule import CallOff
from games.matches.snapshot import Snapshot


def locked(code: str) -> Match:
    return Match.objects.select_for_update(no_key=True).get(code=code)


@contextmanager
def held(code: str) -> Iterator[tuple[Snapshot, Match]]:
    """Lock the match, together with a snapshot of just that revision."""
    while True:
        seen = snapshot.load(code)
        with transaction.atomic():
            match = locked(code)
            if match.revision == seen.revision:
                yield seen, match
                return


def publish(match: Match) -> None:
    """Save a locked match as its next revision, and have the runner and the pages look at it."""
    match.revision += 1
    done = match.status == Status.CANCELLED or match.settled_as is not None
    match.due_at = None if done else timezone.now()
    match.save()
    push.board(match.code, match.revision)
    push.due_now()
    push.calls(user or owner for user, owner in match.seats.values_list("user", "guest_of"))


def call_off(match: Match, reason: Reason, by: int | None = None) -> None:
    """The one ending without a result, for a locked match that is still open."""
    match.status = Status.CANCELLED if match.status == Status.WAITING else Status.ABORTED
    match.reason = reason
    match.turn = ""
    match.ended_at = timezone.now()
    publish(match)
    news.called_off(match, by)


@transaction.atomic
def call_off_if_unchanged(seen: Snapshot, duty: CallOff) -> bool:
    match = locked(seen.code)
    if match.revision != seen.revision:
        return False
    culprits = match.seats.filter(pk__in=[player.seat_id for player in duty.culprits])
    culprits.update(walked_out_at=timezone.now())
    call_off(match, duty.reason)
    return True


@transaction.atomic
def give_back(matches: MatchQuerySet, lost: timedelta) -> None:
    """Move their clocks and absences on by time in which nobody could act. It sends no push."""
    now = timezone.now()
    matches.update(ready_at=Least(F("ready_at") + lost, Value(now)), revision=F("revision") + 1)
    seats = Seat.objects.filter(match__in=matches)
    seats.exclude(away_since=None).update(away_since=Least(F("away_since") + lost, Value(now)))
    seen_at = Least(F("seen_at") + lost, Value(now))
    seats.filter(connected=True).update(seen_at=seen_at)


def refresh_player(user_id: int) -> None:
    """Outdate every snapshot that holds this user's name and avatar. Call it in a transaction."""
    watched = Match.objects.filter(pk__in=Spectator.objects.filter(user=user_id).values("match"))
    theirs = Match.objects.played_by(user_id) | watched
    live = list(theirs.open().select_for_update().order_by("pk").values_list("code", "revision"))
    theirs.update(revision=F("revision") + 1)
    theirs.open().update(due_at=timezone.now())
    for code, revision in live:
        push.board(code, revision + 1)
    push.due_now()
    push.calls(set(Seat.objects.filter(match__in=theirs.open()).values_list("user", flat=True)))
