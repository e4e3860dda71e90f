"""What a player posts from a tournament's page, or from its call."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.models import User
from games.flows.withdraw import from_tournament
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.tournaments import entrants, evenings
from games.tournaments.models import Tournament
from games.web.http import newcomers


def perform(request: HttpRequest, code: str, act: Callable[[str, int], None]) -> HttpResponse:
    """Call `act` with the code and the user's id, and go to the tournament."""
    tournament = get_object_or_404(Tournament, code=code)
    if request.user.pk is None:
        return redirect_to_login(tournament.get_absolute_url())
    try:
        act(code, request.user.pk)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect(tournament)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    return perform(request, code, entrants.join)


@csrf_exempt
def join_by_name(request: HttpRequest, code: str) -> HttpResponse:
    page = get_object_or_404(Tournament, code=code).get_absolute_url()

    def enter(user: User) -> str:
        entrants.join(code, user.pk)
        return page

    return newcomers.admit(request, enter, page)


@require_POST
def sit_out(request: HttpRequest, code: str) -> HttpResponse:
    sits_out = request.POST.get("sits_out") == "on"
    return perform(request, code, partial(entrants.sit_out, sits_out=sits_out))


@require_POST
def play_a_bot(request: HttpRequest, code: str) -> HttpResponse:
    return perform(request, code, entrants.play_a_bot)


@require_POST
def choose_waiting(request: HttpRequest, code: str) -> HttpResponse:
    waits = request.POST.get("waits") == "on"
    return perform(request, code, partial(evenings.choose_waiting, waits_for_all=waits))


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    return perform(request, code, entrants.leave)


@require_POST
def arrive(request: HttpRequest, code: str) -> HttpResponse:
    response = perform(request, code, entrants.arrive)
    theirs = Match.objects.open_for(request.user.pk or 0).filter(tournament_code=code).first()
    return redirect(theirs) if theirs else response


def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    """After the start there is no way back in, so a page asks first."""
    if request.method == "POST":
        return perform(request, code, from_tournament)
    tournament = get_object_or_404(Tournament, code=code)
    if tournament.is_hidden_from(request.user.pk):
        raise Http404
    return render(request, "tournaments/withdraw.html", {"tournament": tournament})
