"""The page on which a moderator judges a report, or a player, match or message without one."""

from typing import Any, cast

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from games.admin.desks import show
from games.admin.forms import DecisionForm
from games.chat import rooms
from games.flows import judge
from games.flows.judge import Case, Decision
from games.matches.errors import RefusedError
from games.moderation import authority
from games.moderation.models import Act, Exhibit, Report
from games.reviews import accuracy

LISTED = 8


def page(request: HttpRequest, case: Case, title: str) -> HttpResponse:
    moderator = cast(User, request.user)
    report = case.report
    answers = (
        list(_listed(Act.objects.answering(report))) if report and not report.closed_at else []
    )
    form = DecisionForm(
        request.POST if request.method == "POST" else None, case, answered=bool(answers)
    )
    if form.is_valid():
        try:
            acts = judge.decide(moderator, case, decision := form.decision())
            _tell(request, decision, acts)
            return _go_on(request, case)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            if report:
                report.refresh_from_db()
                if report.acts.filter(
                    kind=Act.Kind.CLOSE, author=moderator, reason=form.cleaned_data["reason"]
                ):
                    messages.info(
                        request, _("Your first tap closed the report. The second did nothing.")
                    )
                    return _go_on(request, case)
    people = {"subject": case.user, "reporter": report and report.reporter}
    context = {
        "report": report,
        "match": case.match,
        "said": case.message,
        "subject": case.user,
        "title": title,
        "form": form,
        "barrier": _barrier(moderator, case),
        "seats": case.match and case.match.seats.select_related("user").order_by("place", "pk"),
        "acts": answers or _listed(_acts_on(case)),
        "exhibits": report and _exhibits(report, moderator),
        "pasts": [_past(one, role, moderator, report) for role, one in people.items() if one],
    }
    return show(request, "case", **context)


def _listed(acts: QuerySet[Act]) -> QuerySet[Act]:
    return acts.select_related("author", "lifted_by").order_by("-pk")


def _exhibits(report: Report, moderator: User) -> QuerySet[Exhibit]:
    playing = rooms.seats_ever_played_by(moderator.pk).filter(match__ended_at=None)
    return report.exhibits.exclude(rooms.kept_from(playing))


def _acts_on(case: Case) -> QuerySet[Act]:
    if case.report:
        return case.report.acts.all()
    if case.message:
        return Act.objects.filter(message=case.message)
    about_match = Act.objects.filter(match=case.match, kind__in=[Act.Kind.ABORT, Act.Kind.VOID])
    return about_match if case.match else Act.objects.none()


def _past(person: User, role: str, moderator: User, report: Report | None) -> dict[str, Any]:
    """Reports that involve the moderator are left out here too."""
    theirs = Report.objects.for_judge(moderator).filter(Q(reporter=person) | Q(subject=person))
    earlier = theirs.exclude(pk=report.pk) if report else theirs
    sanctions = Act.objects.filter(sanction__user=person).select_related("sanction", "lifted_by")
    return {
        "person": person,
        "role": role,
        "form": accuracy.form_of(person.pk),
        "counts": earlier.aggregate(
            about=Count("pk", filter=Q(subject=person)),
            about_upheld=Count("pk", filter=Q(subject=person, upheld=True)),
            by=Count("pk", filter=Q(reporter=person)),
            by_upheld=Count("pk", filter=Q(reporter=person, upheld=True)),
        ),
        "reports": earlier.select_related("reporter", "subject").order_by("-pk")[:LISTED],
        "sanctions": sanctions.order_by("-pk"),
    }


def _barrier(moderator: User, case: Case) -> str:
    """Why no decision could be carried out. A report can still be dismissed."""
    try:
        authority.require(moderator, user=None if case.report else case.user, match=case.match)
    except RefusedError as refusal:
        return str(refusal)
    return ""


def summary(acts: list[Act]) -> str:
    done = ", ".join(dict.fromkeys(str(act) for act in acts))
    said = _("Done: %(actions)s.") % {"actions": done.lower()}
    if any(act.kind == Act.Kind.VOID and act.match and act.match.tournament_code for act in acts):
        stands = _(
            "Its tournament plays it again only if its round has not ended. Otherwise its places "
            "stand, unless you cancel the tournament."
        )
        return f"{said} {stands}"
    return said


def _tell(request: HttpRequest, decision: Decision, acts: list[Act]) -> None:
    if {act.kind for act in acts} == {Act.Kind.CLOSE} and acts[0].report:
        messages.success(
            request,
            _("Done: closed the report. %(outcome)s.") % {"outcome": acts[0].report.outcome},
        )
    elif acts:
        messages.success(request, summary(acts))
    if decision.sanction and decision.sanction not in {act.kind for act in acts}:
        messages.warning(request, _("That sanction stands already, so it was not imposed again."))
    elif not acts:
        messages.warning(request, _("Nothing changed: no action was chosen, or it stands already."))


def _go_on(request: HttpRequest, case: Case) -> HttpResponse:
    if not case.report:
        return redirect(request.get_full_path())
    waiting = Report.objects.open().for_judge(cast(User, request.user)).order_by("pk").first()
    if waiting:
        return redirect("admin:moderation_report_change", waiting.pk)
    return redirect("admin:index")
