"""Sending the stored alerts. Any process may, and a conditional UPDATE picks the one that does."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import NamedTuple

import httpx
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import send_mail
from django.db.models import F
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from accounts import logins
from accounts.models import SiteSettings
from games.notices import subscriptions, vapid
from games.notices.models import Alert, Preferences, Subscription

logger = logging.getLogger(__name__)

AT_ONCE = 16
TIMEOUT_SECONDS = 10
# After a failure, and also after a crash in the middle of sending. It doubles with each try.
RETRY_AFTER = timedelta(minutes=1)
LONGEST_PAUSE = timedelta(days=1)
GONE = (404, 410)
HEADERS = {
    "content-encoding": "aes128gcm",
    "content-type": "application/octet-stream",
    "urgency": "high",
}


class Parcel(NamedTuple):
    alert: Alert
    browser: Subscription
    body: bytes
    headers: dict[str, str]


def send_due() -> bool:
    """Say whether there were any."""
    now = timezone.now()
    due = Alert.objects.filter(due_at__lte=now).exclude(subscription__not_before__gt=now)
    batch = list(due.select_related("subscription", "by").order_by("due_at")[:AT_ONCE])
    parcels = [parcel for alert in batch if _claim(alert, now) and (parcel := _prepare(alert, now))]
    if parcels:
        # Side by side, so that one slow service holds up no other. httpx follows no redirect.
        with httpx.Client(timeout=TIMEOUT_SECONDS) as client, ThreadPoolExecutor(AT_ONCE) as pool:
            answers = list(pool.map(lambda parcel: _post(client, parcel), parcels))
        for parcel, answer in zip(parcels, answers, strict=True):
            if answer is not None:
                _note(parcel, answer)
    return bool(batch)


def _claim(alert: Alert, now: datetime) -> bool:
    unclaimed = Alert.objects.filter(pk=alert.pk, tries=alert.tries)
    return bool(unclaimed.update(tries=F("tries") + 1, due_at=now + RETRY_AFTER * 2**alert.tries))


def _prepare(alert: Alert, now: datetime) -> Parcel | None:
    """None if nothing is left to do: it is too late, it is a mail, or its browser has gone."""
    chosen = Preferences.objects.filter(user=alert.user_id).first() or Preferences()
    browser, seconds = alert.subscription, int((alert.expires_at - now).total_seconds())
    language = alert.user.language or chosen.language or settings.LANGUAGE_CODE
    with translation.override(language):
        if seconds <= 0 or SiteSettings.read().outsiders([alert.user_id]):
            alert.delete()
        elif browser is None:
            _mail(alert, chosen)
        elif _is_usable(browser):
            message = {
                "title": SiteSettings.read().name,
                "body": str(alert),
                "lang": language,
                "tag": alert.topic,
                "url": alert.get_absolute_url(),
            }
            headers = {
                "authorization": vapid.authorization(browser.endpoint, chosen.site_url),
                "topic": _topic(alert, browser),
                "ttl": str(seconds),
            }
            return Parcel(alert, browser, subscriptions.encrypted(browser, message), headers)
        else:
            browser.delete()
    return None


def _is_usable(browser: Subscription) -> bool:
    login = logins.current([browser.session_key])[browser.session_key]
    return login is not None and subscriptions.is_push_service(browser.endpoint)


def _topic(alert: Alert, browser: Subscription) -> str:
    """The service reads it, so it hides the code, and that two browsers share a table.

    RFC 8030 allows 32 characters, and Apple refuses a length that base64 cannot have.
    """
    return salted_hmac(browser.auth, alert.topic, algorithm="sha256").hexdigest()[:32]


def _post(client: httpx.Client, parcel: Parcel) -> httpx.Response | None:
    headers = HEADERS | parcel.headers
    try:
        return client.post(parcel.browser.endpoint, content=parcel.body, headers=headers)
    except httpx.HTTPError as error:
        logger.warning("Cannot reach a push service, and will try again: %s", type(error).__name__)
        return None


def _note(parcel: Parcel, answer: httpx.Response) -> None:
    status, stored = answer.status_code, Alert.objects.filter(pk=parcel.alert.pk)
    browser = Subscription.objects.filter(pk=parcel.browser.pk)
    if status in GONE:
        browser.delete()
    elif status == 429 or answer.is_server_error:
        if moment := _retry_at(answer.headers.get("retry-after", "")):
            browser.update(not_before=moment)
            stored.update(due_at=moment)
    else:
        if not answer.is_success:
            logger.warning("%s refused an alert with status %d.", answer.url.host, status)
        stored.delete()


def _retry_at(header: str) -> datetime | None:
    now = timezone.now()
    if header.isdecimal():
        seconds = float(header)
    elif moment := parse_http_date_safe(header):
        seconds = moment - now.timestamp()
    else:
        return None
    return now + timedelta(seconds=min(max(seconds, 1), LONGEST_PAUSE.total_seconds()))


def _mail(alert: Alert, chosen: Preferences) -> None:
    confirmed = EmailAddress.objects.filter(user=alert.user_id, verified=True).first()
    if confirmed and chosen.by_mail:
        site = SiteSettings.read().name
        body = render_to_string("notices/reminder.txt", {"alert": alert, "root": chosen.site_url})
        try:
            send_mail(f"[{site}] {alert}", body, None, [confirmed.email])
        except OSError as error:
            logger.error("Cannot send mail: %s", error)
            return
    alert.delete()
