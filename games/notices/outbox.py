"""Storing the alerts that `sender` is to send."""

from collections.abc import Collection
from copy import copy
from datetime import datetime, timedelta

from django.utils import timezone

from games.notices.kinds import ALERTS, Kind
from games.notices.models import Alert, Preferences, Subscription

# Time for every process to see whether its user is looking at the page, and then to drop it.
HELD = timedelta(seconds=2)


def add(user_ids: Collection[int], alert: Alert, until: datetime | None = None) -> None:
    """A copy for each browser of each user who wants its kind."""
    if not (browsers := list(Subscription.objects.filter(user__in=user_ids))):
        return
    chosen = Preferences.objects.in_bulk({browser.user_id for browser in browsers})
    switch, _life = ALERTS[Kind(alert.kind)]
    Alert.objects.filter(subscription__in=browsers, topic=alert.topic).delete()
    Alert.objects.bulk_create(
        _addressed(alert, browser.user_id, browser, until)
        for browser in browsers
        if switch not in chosen.get(browser.user_id, Preferences()).switched_off
    )


def add_mail(user_id: int, alert: Alert, until: datetime) -> None:
    _addressed(alert, user_id, None, until).save()


def _addressed(
    alert: Alert, user_id: int, to: Subscription | None, until: datetime | None
) -> Alert:
    now, one = timezone.now(), copy(alert)
    one.user_id, one.subscription = user_id, to
    one.due_at, one.expires_at = now + HELD, until or now + ALERTS[Kind(alert.kind)][1]
    return one
