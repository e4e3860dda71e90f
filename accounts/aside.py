"""The name-only accounts that a browser has set aside, so that someone else could log in.

A cookie of its own leads back to them, since it must outlast that other login.
"""

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.browsers import COOKIE_PATH
from accounts.models import User
from accounts.name_only import REMEMBERED

COOKIE = "aside"
MOST_ACCOUNTS = 50  # a whole class can share one tablet


def accounts(request: HttpRequest) -> list[User]:
    """The latest first, without the one in use, or any that has since been kept or closed."""
    marks = request.get_signed_cookie(COOKIE, default="").split(".")
    ids = [mark.partition("-")[0] for mark in marks if mark]
    users = User.objects.filter(pk__in=ids, name_only=True, is_active=True)
    known = {_mark(user): user for user in users if user != request.user}
    return [known[mark] for mark in marks if mark in known]


def find(request: HttpRequest, pk: int) -> User | None:
    return next((user for user in accounts(request) if user.pk == pk), None)


def add(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    _store(response, [user, *(other for other in accounts(request) if other != user)])


def drop(request: HttpRequest, response: HttpResponseBase, user: User) -> None:
    if COOKIE in request.COOKIES:
        _store(response, [other for other in accounts(request) if other != user])


def go_back(request: HttpRequest, user: User) -> None:
    auth.logout(request)  # which closes the pages of whoever was here, and ends their alerts
    auth.login(request, user)
    messages.info(request, _("You play as %(name)s here.") % {"name": user.name})


def _store(response: HttpResponseBase, users: list[User]) -> None:
    response.set_signed_cookie(
        COOKIE,
        ".".join(map(_mark, users[:MOST_ACCOUNTS])),
        max_age=REMEMBERED,
        path=COOKIE_PATH,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def _mark(user: User) -> str:
    """Not the id alone, which a restored backup can give to someone else."""
    return f"{user.pk}-{salted_hmac(__name__, user.password, algorithm='sha256').hexdigest()[:12]}"
