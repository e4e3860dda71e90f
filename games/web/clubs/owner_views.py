from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import zones
from games.clubs import owning
from games.clubs.forms import ClubForm
from games.clubs.members import State
from games.clubs.models import Club
from games.flows import clubs
from games.matches.errors import RefusedError
from games.web.board import rulebook
from games.web.clubs.member_views import View, club_act
from games.web.clubs.views import club_in_sight
from games.web.http import players
from games.web.http.access import UserRequest, password_required, signup_required
from games.web.http.fields import refusal_on


@signup_required
@password_required(owning.NEEDS_PASSWORD)
@never_cache
def create(request: UserRequest) -> HttpResponse:
    form = ClubForm(request.POST if request.method == "POST" else None, Club())
    if form.is_valid():
        zone = zones.of_viewer(request)
        terms = form.terms() | {"zone": zone.key if zone else ""}
        with refusal_on(form):
            return redirect(owning.create(request.user.pk, terms))
    return render(request, "clubs/new.html", rulebook.explained(form))


@login_required
@never_cache
def manage(request: UserRequest, code: str) -> HttpResponse:
    club, user = club_in_sight(request, code), request.user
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
    return render(request, "clubs/manage.html", rulebook.explained(form) | context)


def _owners_act(act: Callable[[HttpRequest, Club], str]) -> View:
    """`act` gets the club locked, and returns a sentence that says what it has done."""

    def locked(request: HttpRequest, code: str, user_id: int) -> str | None:
        with owning.own(code, user_id) as club:
            done = act(request, club)
        messages.success(request, done)
        return reverse("clubs") if club.closed_at else None

    return club_act(locked)


@_owners_act
def replace_link(request: HttpRequest, club: Club) -> str:
    owning.replace_link(club, request.POST.get("key", ""))
    return _("The club has a new link. The old one no longer works.")


@_owners_act
def remove(request: HttpRequest, club: Club) -> str:
    member = players.picked(request)
    clubs.remove(club, member.pk)
    return _("%(name)s is not in the club now.") % {"name": member.name}


@_owners_act
def hand_over(request: HttpRequest, club: Club) -> str:
    heir = players.picked(request)
    owning.hand_over(club, heir.pk)
    return _("%(name)s now owns the club.") % {"name": heir.name}


@_owners_act
def close(request: HttpRequest, club: Club) -> str:
    clubs.close(club)
    return _("The club is closed.")
