"""What the forms on a match page have in common."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect

from games.matches.errors import RefusedError, StaleError
from games.matches.models import Match


def perform(
    request: HttpRequest, code: str, act: Callable[[int], Match | None], *, then: str | None = None
) -> HttpResponse:
    """Call `act` with the user's id, and go to the match that it returns or back to this one."""
    match = get_object_or_404(Match, code=code)
    if request.user.pk is None:
        return redirect_to_login(match.get_absolute_url())
    try:
        match = act(request.user.pk) or match
    except StaleError:
        pass
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(match)
    return HttpResponseRedirect(then or match.get_absolute_url())
