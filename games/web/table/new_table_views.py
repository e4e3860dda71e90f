from secrets import token_urlsafe
from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from games.matches.choices import Stakes, Visibility
from games.matches.errors import RefusedError
from games.web.http import players
from games.web.http.access import is_htmx, refuse, signup_required
from games.web.http.fields import refusal_on
from games.web.table.computer_form import ComputerForm
from games.web.table.new_table_forms import FriendForm, NewTableForm


@signup_required
@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    challenge = {"opponent": name, "seats": 2} if (name := request.GET.get("opponent")) else {}
    return _open(request, FriendForm, "table/new_table.html", challenge)


@signup_required
@never_cache
def computer(request: HttpRequest) -> HttpResponse:
    return _open(request, ComputerForm, "table/computer.html", {})


@require_POST
@login_required
def challenge(request: HttpRequest) -> HttpResponse:
    """In one tap: casual and private, by the rules and the clock of the host's last table."""
    host = cast(User, request.user)
    fixed = {
        "seats": 2,
        "stakes": Stakes.CASUAL,
        "visibility": Visibility.PRIVATE,
        "play_on": False,
    }
    try:
        named = {"opponent": f"@{players.picked(request).username}"}
        form = FriendForm(FriendForm.last_choices(host) | fixed | named, host)
        if form.is_valid():
            return redirect(form.open_table())
    except RefusedError as refusal:
        return refuse(request, refusal)
    return refuse(request, " ".join(map(str, form.errors.get("opponent", []))))


def _open(
    request: HttpRequest, kind: type[NewTableForm], template: str, given: dict[str, Any]
) -> HttpResponse:
    host = cast(User, request.user)
    if request.method == "POST":
        form = kind(request.POST, host)
        if form.is_valid():
            with refusal_on(form):
                return redirect(form.save())
    elif is_htmx(request):
        # A choice has changed, and with it the time that a match would take.
        return render(request, "table/estimates.html", {"form": kind(request.GET, host)})
    else:
        form = kind(kind.last_choices(host) | given, host)
    return render(request, template, {"form": form, "key": token_urlsafe()})
