"""Reaching a user's sockets, which outlive the login that opened them."""

import asyncio
import logging
from typing import NamedTuple

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.contrib import auth
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import News, User
from ludoproject import outages

logger = logging.getLogger(__name__)

EVERYONE = "everyone"

server_loop: asyncio.AbstractEventLoop | None = None


def group(user_id: int) -> str:
    return f"user.{user_id}"


class Login(NamedTuple):
    session_key: str
    user_id: int
    password_hash: str

    @classmethod
    def of(cls, session_key: str | None) -> "Login | None":
        request = HttpRequest()
        request.session = SessionStore(session_key)
        user = auth.get_user(request)
        return cls(session_key or "", user.pk, user.password) if isinstance(user, User) else None

    def holds(self) -> bool:
        """A logout, a new password or a deactivation ends it. In SQL, since each move asks."""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(
                """SELECT 1 FROM django_session, accounts_user WHERE session_key = %s AND id = %s
                   AND password = %s AND is_active AND expire_date > %s""",
                [*self, now],
            )
            return cursor.fetchone() is not None


def after_commit(to_group: str, message: dict[str, object]) -> None:
    """Only then, so that nobody sees what a crash could still take back."""
    transaction.on_commit(lambda: _send(to_group, message), robust=True)


def _send(to_group: str, message: dict[str, object]) -> None:
    """A server's threads do not wait for the push. A command has no loop to leave it to."""
    if server_loop:
        asyncio.run_coroutine_threadsafe(_publish(to_group, message), server_loop)
    else:
        async_to_sync(_publish)(to_group, message)


async def _publish(to_group: str, message: dict[str, object]) -> None:
    try:
        await channel_layers[DEFAULT_CHANNEL_LAYER].group_send(to_group, message)
    except outages.ERRORS as error:
        logger.warning("A push was lost, and pages will catch up. %s", outages.cause(error))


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
