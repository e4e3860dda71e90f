"""Who is making a review, and how often that has failed. Every process and restart knows both."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.matches.models import Match
from games.reviews.models import Attempt
from runtime import outages

logger = logging.getLogger(__name__)

# After the first failure, the second, and any later one.
WAITS = (timedelta(seconds=10), timedelta(minutes=10), timedelta(days=1))


class BusyError(Exception):
    """A review is being made just now, or this one was put aside through no fault of its own."""


class FailedError(Exception):
    def __init__(self, retry_at: datetime | None) -> None:
        self.retry_at = retry_at  # None if it can never be made


_NOT_THE_MATCHS_FAULT: tuple[type[Exception], ...] = (BusyError, *outages.ERRORS)


def held_back() -> QuerySet[Attempt]:
    """From the background. Once it has given a match up, only a person's asking tries it again."""
    return Attempt.objects.filter(Q(retry_at__gt=timezone.now()) | Q(count__gte=len(WAITS)))


def require_due(match: Match) -> int:
    """Return how many attempts it has had, or raise BusyError or FailedError."""
    last, now = Attempt.objects.filter(match=match).first(), timezone.now()
    if last and now < last.retry_at:
        raise BusyError if now < last.ends_at else FailedError(last.retry_at)
    return last.count if last else 0


@contextmanager
def attempt(match: Match, allowed: timedelta) -> Iterator[None]:
    """It is stored as a failure until it succeeds, so one that takes the server down counts too."""
    count, now = require_due(match), timezone.now()
    wait = WAITS[min(count, len(WAITS) - 1)]
    Attempt.objects.get_or_create(match=match, defaults={"ends_at": now, "retry_at": now})
    row, ends_at = Attempt.objects.filter(match=match), now + allowed
    if not row.filter(count=count).update(
        count=count + 1, ends_at=ends_at, retry_at=ends_at + wait
    ):
        raise BusyError
    try:
        yield
    except _NOT_THE_MATCHS_FAULT:
        row.update(count=count, ends_at=now, retry_at=now)
        raise
    except Exception as error:
        logger.error("Cannot review match %d, at attempt %d: %r", match.pk, count + 1, error)
        now = timezone.now()
        row.update(ends_at=now, retry_at=now + wait)
        raise FailedError(now + wait) from error
    row.delete()
