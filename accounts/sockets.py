"""Reaching a user's sockets, which outlive the login that opened them."""

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.contrib import auth
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import News, User

EVERYONE = "everyone"


def group(user_id: int) -> str:
    return f"user.{user_id}"


def current_user_id(session_key: str | None) -> int | None:
    """Who is logged in right now. A logout, a new password or a deactivation makes it None."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user_id: int | None = auth.get_user(request).pk
    return user_id


def after_commit(to_group: str, message: dict[str, object]) -> None:
    """Only then, so that nobody sees what a crash could still take back."""
    send = async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)
    transaction.on_commit(lambda: send(to_group, message), robust=True)


def tell(user_id: int, news: News | str) -> None:
    """Put a banner on the user's pages, until they have read their notices."""
    User.objects.filter(pk=user_id).update(news=news)
    after_commit(group(user_id), {"type": "calls.changed"})


@receiver(user_logged_out)
def announce_logout(request: HttpRequest, user: User | None, **kwargs: object) -> None:
    if user:
        message: dict[str, object] = {
            "type": "session.ended",
            "session_key": request.session.session_key,
        }
        # Django deletes it only after this signal, and a page could reconnect sooner than that.
        request.session.delete()
        after_commit(group(user.pk), message)
