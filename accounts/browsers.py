"""Which accounts have logged in on this browser. A cookie says so, and outlasts a logout.

It holds a random id, and for each account a mark that only the site can make from that id.
"""

import re
from secrets import token_urlsafe

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from accounts.name_only import REMEMBERED

COOKIE = "known"
MOST_ACCOUNTS = 10


def known_as(request: HttpRequest, user: User) -> str | None:
    """The browser's id, if this user has logged in on it with the password that they have now."""
    browser, *marks = _parts(request)
    own = _mark(browser, user)
    return browser if any(constant_time_compare(mark, own) for mark in marks) else None


def remember(request: HttpRequest, response: HttpResponse, user: User) -> None:
    if known_as(request, user):
        return
    browser, *marks = _parts(request)
    browser = browser or token_urlsafe(9)
    response.set_cookie(
        COOKIE,
        ".".join([browser, _mark(browser, user), *marks[: MOST_ACCOUNTS - 1]]),
        max_age=REMEMBERED,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def _parts(request: HttpRequest) -> list[str]:
    return re.findall(r"[\w-]{1,16}", request.COOKIES.get(COOKIE, ""), re.ASCII) or [""]


def _mark(browser: str, user: User) -> str:
    return salted_hmac(__name__, f"{browser} {user.password}", algorithm="sha256").hexdigest()[:16]
