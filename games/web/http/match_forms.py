"""What the forms on a match page have in common."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from games.matches.errors import RefusedError, StaleError
from games.matches.models import Match
from games.web.http.access import is_htmx, refuse


def perform(
    request: HttpRequest,
    code: str,
    act: Callable[[int], Match | None],
    *,
    then: str | None = None,
    to_htmx: HttpResponse | None = None,
) -> HttpResponse:
    """Call `act` with the user's id, and go to the match that it returns or back to this one.

    A page that asked by htmx stays as it is for a refusal, and for the answer `to_htmx`.
    """
    match = get_object_or_404(Match, code=code)
    if request.user.pk is None:
        return redirect_to_login(match.get_absolute_url())
    try:
        match = act(request.user.pk) or match
    except StaleError:
        pass
    except RefusedError as refusal:
        return refuse(request, refusal, match.get_absolute_url())
    if to_htmx and is_htmx(request):
        return to_htmx
    return HttpResponseRedirect(then or match.get_absolute_url())


def perform_in_place(request: HttpRequest, code: str, act: Callable[[int], None]) -> HttpResponse:
    """For a change that a push will show in full, so that the page need not load again."""
    return perform(request, code, act, to_htmx=HttpResponse(status=HTTPStatus.NO_CONTENT))
