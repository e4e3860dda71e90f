"""Deleting what has served its time. A match that began is kept for good."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, QuerySet
from django.utils import timezone

from accounts.models import Invitation, User
from games.chat.models import Message, TextChoice
from games.clubs.models import Membership
from games.flows import close_account
from games.friends.models import Friendship
from games.matches.choices import Status
from games.matches.models import DiceSecret, FormerHolder, Match, Seat
from games.moderation import retention
from games.moderation.models import Act, Report
from games.notices.models import Notice, Reminder, Subscription
from games.tournaments.models import Entrant, Tournament
from runtime.database import delete_gradually, with_rests

logger = logging.getLogger(__name__)

CHAT_KEPT = timedelta(days=30)  # a report has its own copies
CANCELLED_KEPT = timedelta(days=7)  # so that its link can still say what became of it
NOTICES_KEPT = timedelta(days=60)
UNUSED_KEPT = timedelta(days=30)  # a name-only account, from its last visit
BATCH = 500  # of each kind in one round, so that the other chores do not wait long
TABLES_AT_ONCE = 25


def prune() -> None:
    now = timezone.now()
    # Messages are numbered in order, so the oldest are found without an index on their time.
    oldest = list(Message.objects.order_by("pk").values_list("pk", flat=True)[:BATCH])
    # A calendar may lead to one that had a start time, and a notice to any.
    unheld = Tournament.objects.filter(
        started_at=None, starts_at=None, ended_at__lt=now - NOTICES_KEPT
    )
    counts = {
        "messages": _delete(Message.objects.filter(pk__in=oldest, at__lt=now - CHAT_KEPT)),
        "notices": _delete(Notice.objects.filter(at__lt=now - NOTICES_KEPT)),
        "reminders": _delete(Reminder.objects.filter(at__lt=now - NOTICES_KEPT)),
        "subscriptions": _delete(
            Subscription.objects.exclude(session_key__in=Session.objects.values("session_key"))
        ),
        "logins": _delete(Session.objects.filter(expire_date__lt=now)),
        "invitations": _delete(Invitation.objects.filter(expires_at__lt=now - CANCELLED_KEPT)),
        "tables": _delete_tables(now - CANCELLED_KEPT),
        "accounts": _delete_unused(now - UNUSED_KEPT),
        "tournaments": _delete(_unjudged(unheld, "tournament")),
    }
    for closed in close_account.unfinished().values():
        for user_id in with_rests(closed.values_list("pk", flat=True)[: BATCH // 10]):
            close_account.finish(user_id)
    if overdue := list(retention.overdue()[: BATCH // 10]):
        retention.forget(overdue)
    if any(counts.values()):
        logger.info("Pruned %s.", ", ".join(f"{kind}: {n}" for kind, n in counts.items() if n))


def _delete(rows: QuerySet[Any]) -> int:
    return delete_gradually(rows, BATCH)


def _unjudged(rows: QuerySet[Any], column: str) -> QuerySet[Any]:
    for judged in (Report, Act):
        rows = rows.exclude(Exists(judged.objects.filter(**{column: OuterRef("pk")})))
    return rows


def _delete_tables(before: datetime) -> int:
    unplayed = _unjudged(
        Match.objects.filter(status=Status.CANCELLED, ended_at__lt=before), "match"
    )
    keys = list(unplayed.values_list("pk", flat=True)[:BATCH])
    for first in with_rests(range(0, len(keys), TABLES_AT_ONCE)):
        batch = keys[first : first + TABLES_AT_ONCE]
        with transaction.atomic():
            for part in (Message, TextChoice, Seat, DiceSecret):
                part.objects.filter(match__in=batch).delete()
            gone = Match.objects.filter(pk__in=batch)
            Notice.objects.filter(key__in=gone.values("code")).delete()  # they lead to it
            gone.delete()
    return len(keys)


def _delete_unused(before: datetime) -> int:
    """Name-only accounts that have no match, tournament, club or friend."""
    user = OuterRef("pk")
    ties: list[QuerySet[Any]] = [
        Seat.objects.filter(user=user).exclude(match__status=Status.CANCELLED),
        FormerHolder.objects.filter(user=user),
        Entrant.objects.filter(user=user, tournament__ended_at=None),
        Membership.objects.filter(user=user, state=Membership.State.MEMBER),
        Friendship.objects.filter(user=user, accepted=True),
    ]
    idle = User.objects.filter(name_only=True, date_joined__lt=before, closed_at=None)
    idle = idle.exclude(seen_at__gt=before).exclude(last_login__gt=before)
    batch = list(idle.filter(*(~Exists(rows) for rows in ties))[: BATCH // 10])
    for one in with_rests(batch):
        try:
            idle.filter(pk=one.pk).delete()  # unless they have just come back
        except ProtectedError:  # a report or a cancelled table refers to it
            close_account.close_account(one)
    return len(batch)
