"""What the forms on a match page have in common."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.matches.errors import RefusedError, StaleError
from games.matches.models import Match


def perform(
    request: HttpRequest, code: str, act: Callable[[int], None], *, then: str | None = None
) -> HttpResponse:
    """Call `act` with the user's id. Go back to the match, with the reason if it is refused."""
    match = get_object_or_404(Match, code=code)
    if request.user.pk is None:
        return redirect_to_login(match.get_absolute_url())
    try:
        act(request.user.pk)
    except StaleError:
        pass
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(match)
    return redirect(then or match)
