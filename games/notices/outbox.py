"""Storing the pushes that `sender` is to send."""

from collections.abc import Collection
from copy import copy
from datetime import datetime, timedelta

from django.utils import timezone

from games.notices.kinds import PUSHED, Kind
from games.notices.models import Preferences, Push, Subscription

# Time for every process to see whether its user is looking at the page, and then to drop it.
HELD = timedelta(seconds=2)


def add(user_ids: Collection[int], push: Push, until: datetime | None = None) -> None:
    """A copy for each browser of each user who wants its kind."""
    if not (browsers := list(Subscription.objects.filter(user__in=user_ids))):
        return
    chosen = Preferences.objects.in_bulk({browser.user_id for browser in browsers})
    alert, _life = PUSHED[Kind(push.kind)]
    Push.objects.filter(subscription__in=browsers, topic=push.topic).delete()
    Push.objects.bulk_create(
        _addressed(push, browser.user_id, browser, until)
        for browser in browsers
        if alert not in chosen.get(browser.user_id, Preferences()).switched_off
    )


def add_mail(user_id: int, push: Push, until: datetime) -> None:
    _addressed(push, user_id, None, until).save()


def _addressed(push: Push, user_id: int, to: Subscription | None, until: datetime | None) -> Push:
    now, one = timezone.now(), copy(push)
    one.user_id, one.subscription = user_id, to
    one.due_at, one.expires_at = now + HELD, until or now + PUSHED[Kind(push.kind)][1]
    return one
