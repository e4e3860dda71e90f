"""The box that takes a code or a link, for where there is no address bar."""

import re
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import digits
from games.matches.models import CODE_LENGTH, Match
from games.tournaments.models import Tournament

_PASTED_LENGTH = 2000  # of a whole message with a link in it


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")[:_PASTED_LENGTH]
    # Unlike a code, it depends on its letter case. Some apps escape its colons.
    if move := re.search(r"accounts/move/([\w:-]+)", unquote(typed), re.ASCII):
        return redirect("arrive_by_link", move[1])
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
