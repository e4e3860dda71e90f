from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.chat import rooms
from games.chat.fields import WordsField
from games.chat.models import Message
from games.clubs.models import Club
from games.flows.block import block
from games.matches.models import Match
from games.moderation import reports
from games.moderation.models import Report
from games.people import sight
from games.tournaments.models import Tournament
from games.web.clubs.views import club_in_sight
from games.web.http.access import UserRequest
from games.web.http.fields import refusal_on
from games.web.http.rates import Rate
from games.web.safety.forms import (
    ClubReportForm,
    MatchReportForm,
    PlayerReportForm,
    ReportForm,
    TournamentReportForm,
)

View = Callable[..., HttpResponse]

ALREADY = gettext_lazy("You have reported this already. Anything new has been added to it.")


def _may_vanish(about: Callable[..., Q] | None = None) -> Callable[[View], View]:
    """What is reported may be out of sight when the form comes, if only by the first tap's block.

    `about` finds that tap's report, from the parts of the address.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
            try:
                return view(request, **parts)
            except Http404:
                if request.method != "POST":
                    raise
            words = WordsField().to_python(request.POST.get("comment"))
            theirs = Report.objects.open().filter(reporter=request.user.pk)
            earlier = theirs.filter(about(**parts)) if about else theirs.none()
            if any(words in one.comment for one in earlier):
                messages.success(request, ALREADY)
                return redirect("notices")
            context = {"words": words}
            return render(request, "safety/gone.html", context, status=HTTPStatus.NOT_FOUND)

        return guarded

    return decorate


@login_required
@_may_vanish()
def player(request: UserRequest, name: str) -> HttpResponse:
    subject = sight.find(request.user, name)
    if subject is None or subject.closed_at:
        raise Http404
    return _report(request, PlayerReportForm, Report(subject=subject), subject)


@login_required
@_may_vanish()
def match(request: UserRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Match, code=code)
    return _report(request, MatchReportForm, Report(kind=Report.Kind.MATCH, match=table), table)


@login_required
@_may_vanish(lambda code, message_id: Q(message__in=Message.objects.filter(pk=message_id)))
def message(request: UserRequest, code: str, message_id: int) -> HttpResponse:
    table = get_object_or_404(Match, code=code)
    room = get_object_or_404(Message, pk=message_id).room
    said = get_object_or_404(rooms.said_in(table, room), pk=message_id)
    if not rooms.enter(table, request.user.pk).can_read(said):
        raise Http404
    draft = Report(kind=Report.Kind.MESSAGE, subject=said.author, match=said.match, message=said)
    return _report(request, ReportForm, draft, table)


@login_required
@_may_vanish(lambda code: Q(tournament__code=code))
def tournament(request: UserRequest, code: str) -> HttpResponse:
    """Against its organiser, who chose its name and runs it."""
    event = get_object_or_404(Tournament, code=code)
    if event.is_hidden_from(request.user.pk):
        raise Http404
    draft = Report(kind=Report.Kind.TOURNAMENT, subject=event.organiser, tournament=event)
    return _report(request, TournamentReportForm, draft, event)


@login_required
@_may_vanish(lambda code: Q(club__code=code))
def club(request: UserRequest, code: str) -> HttpResponse:
    """Against its owner, by anyone who can read its name."""
    found = club_in_sight(request, code)
    draft = Report(kind=Report.Kind.CLUB, subject=found.owner, club=found)
    return _report(request, ClubReportForm, draft, found)


def _report(
    request: UserRequest,
    kind: type[ReportForm],
    report: Report,
    back: User | Match | Tournament | Club,
) -> HttpResponse:
    report.reporter = request.user
    form = kind(request.POST if request.method == "POST" else None, report)
    if form.is_valid():
        report.comment = form.cleaned_data["comment"]
        with refusal_on(form):
            Rate.REPORT.require_room(report.reporter_id)
            new = reports.file(report)
            thanks = _("Thank you. We will tell you when a moderator has read your report.")
            messages.success(request, thanks if new else ALREADY)
            if not (form.cleaned_data.get("block") and report.subject):
                return redirect(back)
            block(report.reporter_id, report.subject.pk)
            blocked = _("You have blocked %(name)s.") % {"name": report.subject.full_name}
            messages.success(request, blocked)
            # A block takes them out of its owner's club, and so may hide that and its tournaments.
            return redirect("notices" if report.club or report.tournament else back)
    return render(request, "safety/report.html", {"form": form, "report": report, "back": back})
