"""What waits for a player: their notices, and their turns."""

from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.matches.models import Match, Seat
from games.moderation.models import Act, Report
from games.notices import inbox
from games.notices.models import Notice
from games.web.http.access import UserRequest, is_htmx, next_page, should_offer_alerts

LISTED = 100
CASES_LISTED = 20


class PutOffForm(forms.Form):
    seen = forms.IntegerField(min_value=0, max_value=2**62)


@require_safe
@never_cache
@login_required
def notices(request: UserRequest) -> HttpResponse:
    user = request.user
    theirs = Notice.objects.filter(user=user).select_related("by")
    listed = list(theirs.order_by("is_read", "-pk")[:LISTED])
    inbox.retire(theirs.filter(pk__in=[notice.pk for notice in listed if not notice.is_read]))
    matches = Match.objects.filter(code__in=[one.key for one in listed if not one.by_id])
    others = {
        match.code: [seat.name for seat in match.seats.all() if seat.user_id != user.pk]
        for match in matches.with_players()
    }
    reports = Report.objects.filter(reporter=user).select_related("subject").order_by("-pk")
    acts = Act.objects.noticed_by(user).select_related(
        "tournament", "club", "match", "message", "lifts"
    )
    moderation = {
        "sanctions": user.sanctions.order_by("-pk"),
        "acts": acts.order_by("-pk")[:CASES_LISTED],
        "reports": reports[:CASES_LISTED],
    }
    has_moderation = any(moderation.values())
    has_news_of_it = any(one.by_moderator and not one.is_read for one in listed)
    context = {
        "notices": [(notice, others.get(notice.key)) for notice in listed],
        "has_moderation": has_moderation,
        "moderation_leads": has_moderation and has_news_of_it,  # they have come for the reason
        "offer_alerts": should_offer_alerts(request),
    }
    return render(request, "notices/page.html", context | moderation)


@require_POST
@login_required
def put_off(request: UserRequest) -> HttpResponse:
    """Only what the banner had shown, since a newer notice may have come meanwhile."""
    form = PutOffForm(request.POST)
    if form.is_valid():
        inbox.put_off(request.user.pk, form.cleaned_data["seen"])
    if is_htmx(request):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponseRedirect(next_page(request))


@require_safe
@never_cache
@login_required
def next_match(request: UserRequest) -> HttpResponse:
    """The one with the least time left."""
    awaited = Seat.objects.awaited_from([request.user.pk]).select_related("match")
    seats = [seat for seat in awaited if seat.match.code != request.GET.get("after")]
    if seats:
        return redirect(min(seats, key=lambda seat: seat.deadline).match)
    messages.info(request, _("No other match waits for you now."))
    return redirect("home")
