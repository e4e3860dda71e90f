"""What becomes of a name-only account that this browser has set aside."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import aside
from games.flows import merge
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.web.http.access import UserRequest, next_page, refuse


@never_cache
@login_required
def bring(request: UserRequest, pk: int) -> HttpResponse:
    if request.user.name_only or not (old := aside.find(request, pk)):
        messages.info(request, merge.NOTHING_LEFT)
        return HttpResponseRedirect(next_page(request))
    if request.method != "POST":
        played = Match.objects.played_by(pk).exclude(started_at=None).count()
        context = {"old": old, "played": played, "next": next_page(request)}
        return render(request, "account/bring.html", context)
    try:
        merge.merge(pk, request.user.pk)
    except RefusedError as refusal:
        return refuse(request, refusal, request.get_full_path())
    messages.success(request, _("Your matches are now in this account."))
    return HttpResponseRedirect(next_page(request))


@require_POST
def go_back(request: HttpRequest, pk: int) -> HttpResponse:
    if user := aside.find(request, pk):
        aside.go_back(request, user)
    elif request.user.pk != pk:
        messages.error(request, _("That account is no longer in this browser."))
    return HttpResponseRedirect(next_page(request))
