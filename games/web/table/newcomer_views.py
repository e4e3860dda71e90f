"""A visitor's ways to a first roll: by a name alone, and by a table's code."""

import re

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from accounts import digits
from accounts.models import User
from games.matches import handovers, revisions, seating
from games.matches.choices import Status
from games.matches.models import CODE_LENGTH, Match
from games.tournaments.models import Tournament
from games.web.http import newcomers
from games.web.table.new_table_forms import ComputerForm

_PASTED_LENGTH = 2000  # of a whole message with a link in it


@csrf_exempt
def join(request: HttpRequest, code: str) -> HttpResponse:
    """One who comes too late for a seat among friends asks for one."""
    table = get_object_or_404(Match, code=code).get_absolute_url()

    def sit_down(user: User) -> str:
        match = revisions.locked(code)
        is_late = match.status == Status.PLAYING and match.welcomes_spectators
        (handovers.ask if is_late else seating.join)(code, user.pk)
        return table

    return newcomers.admit(request, transaction.atomic(sit_down), table)


@csrf_exempt
def watch(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Match, code=code).get_absolute_url()
    return newcomers.admit(request, lambda user: table, table)


@csrf_exempt
def play_the_computer(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # a refused name leaves this address in the browser
        return redirect("home")

    def start(user: User) -> str:
        return ComputerForm.resume_or_start(user).get_absolute_url()

    return newcomers.admit(request, start, reverse("computer"))


@csrf_exempt
def play_a_friend(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # a refused name leaves this address in the browser
        return redirect("home")
    new_table = reverse("new_table")
    if not (request.POST.get("name", "").strip() or request.user.is_authenticated):
        return redirect_to_login(new_table, "account_signup")
    return newcomers.admit(request, lambda user: new_table, new_table)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:_PASTED_LENGTH]
    if door := re.search(r"clubs/join/([a-z0-9]+)", typed.lower()):
        return redirect("club_door", door[1])
    code = _code_in(typed)
    found = Match.objects.filter(code=code).first() or Tournament.objects.filter(code=code).first()
    if found:
        return redirect(found)
    if len(code) == CODE_LENGTH:
        problem = _("No table has that code. Check it, or ask for the link again.")
    else:
        problem = _("A code has %(count)d letters and digits.") % {"count": CODE_LENGTH}
    return render(request, "table/find.html", {"typed": typed, "problem": typed and problem})


def _code_in(typed: str) -> str:
    plain = digits.plain(typed).lower()
    linked = re.search(r"(?:matches|tournaments)/([a-z0-9]+)", plain)
    return linked[1] if linked else re.sub(r"[^a-z0-9]", "", plain.rpartition(":")[2])
