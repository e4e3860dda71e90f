"""The login that opened a socket, which the socket can outlive."""

from collections.abc import Collection
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.contrib import auth
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.db import SessionStore
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from runtime import sockets
from runtime.sql import run, slots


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


_known: LRUCache[str, Login | None] = LRUCache(maxsize=10_000)
_lock = Lock()


def current(session_keys: Collection[str]) -> dict[str, Login | None]:
    """`Login.of` for each. A key never changes hands, so one that is known need only be checked."""
    with _lock:
        known = {key: login for key in session_keys if (login := _known.get(key))}
    over = ended(known.values()) if known else ()
    unknown = [key for key in session_keys if key not in known or known[key] in over]
    read = {key: Login.of(key) for key in unknown}
    with _lock:
        _known.update(read)
    return known | read


def ended(logins: Collection[Login]) -> set[Login]:
    """A logout, a new password or a deactivation ends one. In SQL, since each move asks."""
    keys, ids = {one.session_key for one in logins}, {one.user_id for one in logins}
    sql = f"""SELECT 0, session_key FROM django_session
              WHERE expire_date > %s AND session_key IN ({slots(keys)})
              UNION ALL SELECT id, password FROM accounts_user
              WHERE is_active AND id IN ({slots(ids)})"""
    found = set(run(sql, timezone.now(), *keys, *ids, often=True).fetchall())
    return {
        login
        for login in logins
        if not {(0, login.session_key), (login.user_id, login.password_hash)} <= found
    }


@receiver(user_logged_out)
def announce_logout(request: HttpRequest, user: User | None, **kwargs: object) -> None:
    if user:
        message: dict[str, object] = {
            "type": "session.ended",
            "session_key": request.session.session_key,
        }
        # Django deletes it only after this signal, and a page could reconnect sooner than that.
        request.session.delete()
        sockets.after_commit(sockets.group(user.pk), message)
