"""A big screen's page, and the one on which its owner gets and replaces its address."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.clubs.models import Club
from games.tournaments import screens
from games.tournaments.models import Tournament
from games.web.http import sharing
from games.web.http.access import UserRequest
from games.web.screens import presenter


@require_safe
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    if not (show := presenter.read(key.lower())):
        return render(request, "screens/gone.html", status=404)
    context = {
        "title": show.title,
        "regions": presenter.regions(show),
        "sharing": sharing.build(request, path=show.door),
        "socket": f"/ws/screens/{key.lower()}/",
    }
    return render(request, "screens/page.html", context)


@login_required
@never_cache
def of_club(request: UserRequest, code: str) -> HttpResponse:
    return _offer(request, get_object_or_404(Club.objects.live(), code=code, owner=request.user))


@login_required
@never_cache
def of_tournament(request: UserRequest, code: str) -> HttpResponse:
    return _offer(request, get_object_or_404(Tournament, code=code, organiser=request.user))


def _offer(request: HttpRequest, owner: Club | Tournament) -> HttpResponse:
    if request.method == "POST":
        screens.replace_key(owner, request.POST.get("key", ""))
        messages.success(request, _("The screen has a new link. The old one no longer works."))
        return redirect(request.path)
    screen = screens.of(owner)
    link = sharing.build(request, path=screen.get_absolute_url())
    return render(
        request, "screens/offer.html", {"owner": owner, "screen": screen, "sharing": link}
    )
