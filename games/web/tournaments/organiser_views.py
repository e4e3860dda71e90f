from collections.abc import Callable, Iterator
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.clubs.models import Club
from games.matches.choices import Clock, Stakes, Visibility
from games.matches.errors import RefusedError
from games.tournaments import entrants, organising, weekly
from games.tournaments.forms import TermsForm
from games.tournaments.models import Phase, Tournament
from games.web.board import rulebook
from games.web.http import players
from games.web.http.access import UserRequest, password_required, signup_required
from games.web.http.fields import refusal_on
from games.web.tournaments import length, terms
from games.web.tournaments.player_views import perform


@signup_required
@password_required(organising.NEEDS_PASSWORD)
@never_cache
def create(request: UserRequest) -> HttpResponse:
    user_id, code = request.user.pk, request.GET.get("club")
    club = get_object_or_404(Club.objects.joined_by(user_id), code=slugify(code)) if code else None
    form = TermsForm(request.POST if request.method == "POST" else None, club=club)
    plays = not form.is_bound or "plays" in request.POST
    if form.is_valid():
        with refusal_on(form):
            return redirect(organising.create_once(user_id, form.terms(), plays=plays))
    return render(request, "tournaments/new.html", _explained(form) | {"plays": plays})


@login_required
@never_cache
def manage(request: UserRequest, code: str) -> HttpResponse:
    tournament, user = get_object_or_404(Tournament, code=code), request.user
    if tournament.organiser != user or not tournament.is_open:
        messages.error(request, _("Only its organiser can manage a tournament, and until it ends."))
        return redirect(tournament)
    form = TermsForm(request.POST if request.method == "POST" else None, tournament)
    if form.is_bound:
        try:
            with organising.own(code, user.pk) as locked:
                form = TermsForm(request.POST, locked)  # so that no other edit can come between
                if form.is_valid():
                    organising.edit_as_organiser(locked, form.terms())
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        if form.is_valid():
            messages.success(request, _("Your changes are saved."))
            return redirect(tournament)
    context = {
        "tournament": tournament,
        "entrants": entrants.still_in(tournament).exclude(user=user).order_by("pk"),
        "following": weekly.following(tournament),
        "scopes": weekly.Scope.choices,
        "has_a_stake": organising.has_a_stake(tournament),
    }
    return render(request, "tournaments/manage.html", context | _explained(form))


@never_cache
def start(request: HttpRequest, code: str) -> HttpResponse:
    """Players who were given a time may not be here yet, so a page asks first."""
    tournament = get_object_or_404(Tournament, code=code)
    is_scheduled = tournament.phase == Phase.UPCOMING and tournament.starts_at is not None
    asks = is_scheduled and tournament.organiser_id == request.user.pk
    if request.method != "POST":
        context = {"tournament": tournament}
        return render(request, "tournaments/start.html", context) if asks else redirect(tournament)
    if asks and "early" not in request.POST:
        return redirect("tournament_start", code)
    return _as_organiser(request, code, organising.start)


@never_cache
def finish(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return _as_organiser(request, code, organising.finish)
    tournament = get_object_or_404(Tournament, code=code)
    if tournament.organiser_id != request.user.pk or tournament.phase != Phase.RUNNING:
        return redirect(tournament)
    return render(request, "tournaments/finish.html", {"tournament": tournament})


@require_safe
def estimate(request: HttpRequest) -> HttpResponse:
    """For a form on which a choice has changed."""
    return render(request, "tournaments/preview.html", _previewed(TermsForm(request.GET)))


@require_POST
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    scope = request.POST.get("scope")
    return _as_organiser(request, code, lambda locked: organising.cancel(locked, scope))


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    return _as_organiser(
        request,
        code,
        lambda locked: organising.remove_as_organiser(locked, players.picked(request)),
    )


def _as_organiser(
    request: HttpRequest, code: str, act: Callable[[Tournament], None]
) -> HttpResponse:
    def locked_and_checked(code: str, user_id: int) -> None:
        with organising.own(code, user_id) as locked:
            act(locked)

    return perform(request, code, locked_and_checked)


def _explained(form: TermsForm) -> dict[str, Any]:
    return rulebook.explained(form) | _previewed(form)


def _previewed(form: TermsForm) -> dict[str, Any]:
    form = form if form.is_bound else TermsForm(form.initial)
    form.is_valid()
    return {"length": length.of(form), "chosen": list(_folded_choices(form))}


def _folded_choices(form: TermsForm) -> Iterator[object]:
    """For the line that shows while "Options" is shut."""
    given = form.cleaned_data
    if "seats" in given:
        yield _("Tables of %(count)s") % {"count": given["seats"]}
    if {"preset", "clock"} <= given.keys():
        yield terms.rules_and_clock(form.rules(), Clock(given["clock"]))
    if given.get("stakes") == Stakes.RATED:
        yield Stakes.RATED.label
    if given.get("visibility") == Visibility.PUBLIC:
        yield _("Public")
    if given["weekly"]:
        yield _("Every week")
