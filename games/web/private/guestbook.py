"""The accounts that a browser has used on a private site, in a cookie that outlasts a logout.

While one of them is banned, that browser makes no new account without an admin's invitation.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.browsers import MOST_ACCOUNTS
from accounts.context import site_of
from accounts.name_only import REMEMBERED

COOKIE = "used"


def sign(request: HttpRequest, response: HttpResponse, user_id: int) -> None:
    if user_id not in (earlier := _user_ids(request)):
        response.set_signed_cookie(
            COOKIE,
            ".".join(map(str, [user_id, *earlier][:MOST_ACCOUNTS])),
            max_age=REMEMBERED,
            secure=settings.HTTPS,
            httponly=True,
            samesite="Lax",
        )


def has_a_banned_account(request: HttpRequest) -> bool:
    return bool(site_of(request).outsiders(_user_ids(request)))


def _user_ids(request: HttpRequest) -> list[int]:
    return [int(pk) for pk in request.get_signed_cookie(COOKIE, default="").split(".") if pk]
