"""Telling browsers apart: by address, and by the accounts that have logged in on them.

A cookie that outlasts a logout holds a random id, and for each account a mark that only the site
can make from that id.
"""

import re
from ipaddress import IPv6Address, IPv6Network, ip_address
from secrets import token_urlsafe

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from accounts.name_only import REMEMBERED

# Only where passwords are typed, so that it adds nothing to any other request.
COOKIE, COOKIE_PATH = "known", "/accounts/"
MOST_ACCOUNTS = 10


def address(request: HttpRequest) -> str:
    """For rate limits: by the word of trusted proxies, and never the client's."""
    client = ip_address(get_adapter().get_client_ip(request))
    if isinstance(client, IPv6Address):
        # One home or phone has a whole /64, and can send each request from a new address in it.
        return str(client.ipv4_mapped or IPv6Network((int(client), 64), strict=False))
    return str(client)


def known_as(request: HttpRequest, user: User) -> str | None:
    """The browser's id, if this user has logged in on it with the password that they have now."""
    browser, *marks = _parts(request)
    own = _mark(browser, user)
    return browser if any(constant_time_compare(mark, own) for mark in marks) else None


def remember(request: HttpRequest, response: HttpResponse, user: User) -> None:
    if not request.path.startswith(COOKIE_PATH) or known_as(request, user):
        return
    browser, *marks = _parts(request)
    browser = browser or token_urlsafe(9)
    response.set_cookie(
        COOKIE,
        ".".join([browser, _mark(browser, user), *marks[: MOST_ACCOUNTS - 1]]),
        max_age=REMEMBERED,
        path=COOKIE_PATH,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def _parts(request: HttpRequest) -> list[str]:
    return re.findall(r"[\w-]{1,16}", request.COOKIES.get(COOKIE, ""), re.ASCII) or [""]


def _mark(browser: str, user: User) -> str:
    return salted_hmac(__name__, f"{browser} {user.password}", algorithm="sha256").hexdigest()[:16]
