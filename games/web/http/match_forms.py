"""What the forms on a match page have in common."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from games.matches.errors import RefusedError
from games.matches.models import Match
from games.web.http.access import is_htmx, refuse


def match_form(act: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """`act` is also given the user's id. Unless it answers, the browser goes back to the match."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, code: str, **route: int) -> HttpResponse:
        table = get_object_or_404(Match, code=code).get_absolute_url()
        if request.user.pk is None:
            return redirect_to_login(table)
        try:
            return act(request, code, request.user.pk, **route) or HttpResponseRedirect(table)
        except RefusedError as refusal:
            return refuse(request, refusal, table)

    return view


def stay(request: HttpRequest) -> HttpResponse | None:
    """After a change that a push will show in full, a page that asked by htmx need not load."""
    return HttpResponse(status=HTTPStatus.NO_CONTENT) if is_htmx(request) else None
