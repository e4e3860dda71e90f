from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.chat.company import Company
from games.chat.fields import statement
from games.moderation.models import Report


class ReportForm(forms.Form):
    """For a message, which speaks for itself."""

    comment = statement(_("Anything to add? (optional)"), required=False)
    block = forms.BooleanField(label=_("Block this player too"), required=False)

    def __init__(self, data: Any, report: Report) -> None:
        super().__init__(data)
        self.report = report
        if report.subject and report.subject.closed_at:
            del self.fields["block"]


class PlayerReportForm(ReportForm):
    kind = forms.ChoiceField(
        label=_("What is wrong?"),
        choices=[(Report.Kind.PLAYER, _("What they did")), (Report.Kind.NAME, _("Their name"))],
        initial=Report.Kind.PLAYER,
        widget=forms.RadioSelect,
    )
    comment = statement(_("What happened?"), required=False)

    def clean(self) -> None:
        self.report.kind = self.cleaned_data.get("kind", "")
        if self.report.kind == Report.Kind.PLAYER and self.cleaned_data.get("comment") == "":
            self.add_error("comment", gettext("Say what happened."))


class _PlayerChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: User) -> str:
        return obj.full_name


class MatchReportForm(ReportForm):
    subject = _PlayerChoice(
        User.objects.none(),
        label=_("Who is it about?"),
        empty_label=_("The match as a whole"),
        required=False,
        blank=True,
        to_field_name="username",
        widget=forms.RadioSelect,
    )
    comment = statement(_("What happened?"))

    def __init__(self, data: Any, report: Report) -> None:
        super().__init__(data, report)
        assert report.match is not None
        company = Company.at(report.match)
        people = {spell.user.pk for spell in company.spells}
        if company.member(report.reporter_id, set()).hears_table:
            people.update(company.spectators)
        others = User.objects.filter(pk__in=people - {report.reporter_id}, closed_at=None)
        self.fields["subject"].queryset = others  # type: ignore[attr-defined]

    def clean(self) -> None:
        self.report.subject = self.cleaned_data.get("subject")
        if self.cleaned_data.get("block") and not self.report.subject:
            self.add_error("subject", gettext("Choose the player to block."))


class TournamentReportForm(ReportForm):
    comment = statement(_("What is wrong with it?"))
    block = forms.BooleanField(label=_("Block its organiser too"), required=False)


class ClubReportForm(ReportForm):
    comment = statement(_("What is wrong with it?"))
    block = forms.BooleanField(
        label=_("Block its owner too"),
        required=False,
        help_text=_("A block also takes you out of this club."),
    )


class AppealForm(forms.Form):
    appeal = statement(_("Why should it end? You can appeal once."))
