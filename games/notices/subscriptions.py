"""A browser's consent to alerts, and the addresses that such a consent may name."""

import httpx
from allauth.account.signals import password_changed, password_set
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.http import is_same_domain
from webpush import WebPush
from webpush.types import WebPushSubscription

from games.notices import vapid
from games.notices.models import Subscription

MAX_BROWSERS = 10  # of one user. The oldest makes room


def is_push_service(endpoint: str) -> bool:
    """By the parser that will send to it, so that the two cannot read it differently."""
    try:
        url = httpx.URL(endpoint)
    except httpx.InvalidURL:
        return False
    is_known = any(is_same_domain(url.netloc.decode(), host) for host in settings.PUSH_HOSTS)
    return url.scheme == "https" and not url.userinfo and is_known


def encrypted(browser: Subscription, message: dict[str, str]) -> bytes:
    """By RFC 8291. The library's headers go unused: its token is new each time, and has no port."""
    key, keys = vapid.site_key(), {"p256dh": browser.p256dh, "auth": browser.auth}
    to = WebPushSubscription.model_validate({"endpoint": browser.endpoint, "keys": keys})
    library = WebPush(key.private.encode(), key.public.encode(), vapid.NO_CONTACT)
    return bytes(library.get(message, to).encrypted)


def can_encrypt_for(browser: Subscription) -> bool:
    try:
        encrypted(browser, {})
    except ValueError:
        return False
    return True


@transaction.atomic
def save(browser: Subscription) -> None:
    """A browser has one subscription, which belongs to whoever is logged in there now."""
    drop(browser.session_key)
    fields = ("user_id", "session_key", "p256dh", "auth")
    Subscription.objects.update_or_create(
        endpoint=browser.endpoint, defaults={name: getattr(browser, name) for name in fields}
    )
    theirs = Subscription.objects.filter(user=browser.user_id).order_by("-pk")
    Subscription.objects.filter(
        pk__in=list(theirs.values_list("pk", flat=True))[MAX_BROWSERS:]
    ).delete()


def drop(session_key: str | None) -> None:
    Subscription.objects.filter(session_key=session_key).delete()


@receiver(user_logged_out)
def drop_at_logout(request: HttpRequest, **kwargs: object) -> None:
    drop(request.COOKIES.get(settings.SESSION_COOKIE_NAME))


@receiver([password_changed, password_set])
def follow_login(request: HttpRequest, **kwargs: object) -> None:
    """A new password gives this browser's login a new key, and ends the others."""
    before = Subscription.objects.filter(
        session_key=request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    )
    before.update(session_key=request.session.session_key)
