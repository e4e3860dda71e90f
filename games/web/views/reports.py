from math import ceil
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.chat import rooms
from games.flows.block import block
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.moderation import reports
from games.moderation.models import Report
from games.web.forms.reports import MatchReportForm, PlayerReportForm, ReportForm
from games.web.rates import Rate


@login_required
def player(request: HttpRequest, name: str) -> HttpResponse:
    subject = get_object_or_404(User.objects.named(name), closed_at=None)
    return _report(request, PlayerReportForm, Report(subject=subject), subject)


@login_required
def match(request: HttpRequest, code: str) -> HttpResponse:
    table = get_object_or_404(Match, code=code)
    return _report(request, MatchReportForm, Report(kind=Report.Kind.MATCH, match=table), table)


@login_required
def message(request: HttpRequest, code: str, message_id: int) -> HttpResponse:
    table = get_object_or_404(Match, code=code)
    room = rooms.enter(table, cast(int, request.user.pk)).room
    said = get_object_or_404(rooms.said_in(table, room), pk=message_id, hidden=False)
    draft = Report(kind=Report.Kind.MESSAGE, subject=said.author, match=table, message=said)
    return _report(request, ReportForm, draft, table)


def _report(
    request: HttpRequest, kind: type[ReportForm], report: Report, back: User | Match
) -> HttpResponse:
    report.reporter = cast(User, request.user)
    form = kind(request.POST if request.method == "POST" else None, report)
    if form.is_valid():
        try:
            new = _file(report, form.cleaned_data["comment"])
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            if form.cleaned_data["block"] and report.subject_id:
                block(report.reporter_id, report.subject_id)
            messages.success(
                request,
                _("Thank you. You will hear when a moderator has dealt with your report.")
                if new
                else _("You have reported this already. Anything new has been added to it."),
            )
            return redirect(back)
    return render(request, "safety/report.html", {"form": form, "report": report, "back": back})


def _file(report: Report, comment: str) -> bool:
    if seconds := Rate.REPORT.wait(report.reporter_id):
        minutes = ceil(seconds / 60)
        too_many = ngettext(
            "You have sent many reports. Please send this one in %(minutes)d minute.",
            "You have sent many reports. Please send this one in %(minutes)d minutes.",
            minutes,
        )
        raise RefusedError(too_many % {"minutes": minutes})
    report.comment = comment
    return reports.file(report)
