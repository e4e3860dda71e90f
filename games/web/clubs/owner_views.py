from collections.abc import Callable
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import zones
from accounts.models import User
from games.clubs import owning
from games.clubs.forms import ClubForm
from games.clubs.members import State
from games.clubs.models import Club
from games.flows import clubs
from games.matches.choices import Clock
from games.matches.errors import RefusedError
from games.web.board.rulebook import PRESET_SUMMARIES, clock_summary
from games.web.clubs.member_views import perform
from games.web.clubs.views import club_in_sight
from games.web.http import players
from games.web.http.access import password_required, signup_required


@signup_required
@password_required(owning.NEEDS_PASSWORD)
@never_cache
def create(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None, Club())
    if form.is_valid():
        zone = zones.of_viewer(request)
        terms = form.terms() | {"zone": zone.key if zone else ""}
        try:
            return redirect(owning.create(cast(User, request.user).pk, terms))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return render(request, "clubs/new.html", _explained(form))


@login_required
@never_cache
def manage(request: HttpRequest, code: str) -> HttpResponse:
    club, user = club_in_sight(request, code), cast(User, request.user)
    if club.owner != user:
        messages.error(request, _("Only the club’s owner can do that."))
        return redirect(club)
    form = ClubForm(request.POST if request.method == "POST" else None, club)
    if form.is_bound:
        try:
            with owning.own(code, user.pk) as locked:
                form = ClubForm(request.POST, locked)  # so that no other edit can come between
                if form.is_valid():
                    owning.edit_as_owner(locked, form.terms())
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        if form.is_valid():
            messages.success(request, _("The club is saved."))
            return redirect(club)
    others = club.memberships.exclude(user=user).exclude(state=State.REMOVED).select_related("user")
    context = {"club": club, "others": others.order_by("pk"), "heirs": set(owning.heirs(club))}
    return render(request, "clubs/manage.html", _explained(form) | context)


def _explained(form: ClubForm) -> dict[str, Any]:
    return {
        "form": form,
        "preset": [(radio, PRESET_SUMMARIES[radio.data["value"]]) for radio in form["preset"]],
        "clock": [(radio, clock_summary(Clock(radio.data["value"]))) for radio in form["clock"]],
    }


def _as_owner(request: HttpRequest, code: str, act: Callable[[Club], str]) -> HttpResponse:
    """`act` returns a sentence that says what it has done."""

    def locked(user_id: int) -> str | None:
        with owning.own(code, user_id) as club:
            done = act(club)
        messages.success(request, done)
        return reverse("clubs") if club.closed_at else None

    return perform(request, code, locked)


@require_POST
@login_required
def replace_link(request: HttpRequest, code: str) -> HttpResponse:
    def replace(club: Club) -> str:
        owning.replace_link(club, request.POST.get("key", ""))
        return _("The club has a new link. The old one no longer works.")

    return _as_owner(request, code, replace)


@require_POST
@login_required
def remove(request: HttpRequest, code: str) -> HttpResponse:
    def take_out(club: Club) -> str:
        member = players.picked(request)
        clubs.remove(club, member.pk)
        return _("%(name)s is not in the club now.") % {"name": member.name}

    return _as_owner(request, code, take_out)


@require_POST
@login_required
def hand_over(request: HttpRequest, code: str) -> HttpResponse:
    def give(club: Club) -> str:
        heir = players.picked(request)
        owning.hand_over(club, heir.pk)
        return _("%(name)s now owns the club.") % {"name": heir.name}

    return _as_owner(request, code, give)


@require_POST
@login_required
def close(request: HttpRequest, code: str) -> HttpResponse:
    def shut(club: Club) -> str:
        clubs.close(club)
        return _("The club is closed.")

    return _as_owner(request, code, shut)
