"""Where a streak is kept: a user's with their account, and a visitor's in a signed cookie."""

from datetime import date, timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.puzzles import streaks
from games.puzzles.streaks import Answer

COOKIE = "puzzle"
COOKIE_LIFE = timedelta(days=3)  # by when its streak has ended


def latest(request: HttpRequest) -> Answer | None:
    return streaks.read(request.user.pk) if request.user.pk else _in_cookie(request)


def keep(request: HttpRequest, response: HttpResponse, answer: Answer) -> None:
    if request.user.pk:
        streaks.store(request.user.pk, answer)
    else:
        response.set_signed_cookie(
            COOKIE,
            ".".join(map(str, answer)),
            max_age=COOKIE_LIFE,
            secure=settings.HTTPS,
            httponly=True,
            samesite="Lax",
        )


def adopt(request: HttpRequest, response: HttpResponse, user_id: int) -> None:
    """However a visitor comes by an account, their streak goes into it, and leaves the browser."""
    if answer := _in_cookie(request):
        streaks.adopt(user_id, answer)
        response.delete_cookie(COOKIE, samesite="Lax")


def _in_cookie(request: HttpRequest) -> Answer | None:
    if not (kept := request.get_signed_cookie(COOKIE, default=None)):
        return None
    day, pawn, days, *zone = kept.split(".")
    return Answer(date.fromisoformat(day), int(pawn), int(days), ".".join(zone))
