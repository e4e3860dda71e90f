"""A socket outlives the login that opened it. These are its two ways to find out."""

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.contrib import auth
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User


def group(user_id: int) -> str:
    return f"user.{user_id}"


def current_user_id(session_key: str | None) -> int | None:
    """Who is logged in right now. A logout, a new password or a deactivation makes it None."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user_id: int | None = auth.get_user(request).pk
    return user_id


@receiver(user_logged_out)
def announce_logout(request: HttpRequest, user: User | None, **kwargs: object) -> None:
    if user:
        message = {"type": "session.ended", "session_key": request.session.session_key}
        # Django deletes it only after this signal, and a page could reconnect sooner than that.
        request.session.delete()
        async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)(group(user.pk), message)
