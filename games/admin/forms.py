from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from accounts.names import NameField, isolate
from games.chat.fields import statement
from games.flows.judge import Case, Decision
from games.matches.choices import OPEN, Status

LONGEST_NAME = 100  # more than a player, a club or a tournament can have


class ReasonForm(forms.Form):
    reason = statement(_("Reason"), error_messages={"required": _("Give a reason. It is logged.")})


class ReviewForm(ReasonForm):
    losses_stand = forms.BooleanField(label=_("Let the losses stand"), required=False)


class NamesField(forms.MultipleChoiceField):
    """It takes any name, since its owner may have changed it while the page was open."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, at_issue: Mapping[str, bool]) -> None:
        super().__init__(
            label=_("Names to take away"),
            choices=[(name, isolate(name)) for name in at_issue],
            initial=[name for name, ticked in at_issue.items() if ticked],
            required=False,
        )

    def valid_value(self, value: str) -> bool:
        return 0 < len(value) <= LONGEST_NAME and "\0" not in value


class DecisionForm(ReasonForm):
    """It has only the fields that its case gives a use."""

    hide = forms.BooleanField(label=_("Hide the message"), required=False)
    abort = forms.BooleanField(label=_("Abort the match, with no result"), required=False)
    void = forms.BooleanField(label=_("Void the match, and put ratings right"), required=False)
    dismiss = forms.BooleanField(label=_("Dismiss the report all the same"), required=False)
    report_size = forms.IntegerField(widget=forms.HiddenInput, required=False)
    sanction = forms.ChoiceField(
        initial="",
        required=False,
        widget=forms.RadioSelect,
        choices=[
            ("", _("No sanction")),
            (Sanction.Kind.WARN, _("Warn")),
            (Sanction.Kind.MUTE, _("Mute")),
            (Sanction.Kind.RENAME, _("Rename")),
            (Sanction.Kind.SUSPEND, _("Suspend")),
            (Sanction.Kind.BAN, _("Ban")),
        ],
    )
    length = forms.TypedChoiceField(
        label=_("For how long"),
        required=False,
        initial=24,
        choices=[(1, _("1 hour")), (24, _("1 day")), (168, _("7 days")), (720, _("30 days"))],
        coerce=lambda hours: timedelta(hours=int(hours)),
    )
    new_name = NameField(
        label=_("New name (leave empty to keep an innocent one, or for a neutral one)"),
        required=False,
    )

    def __init__(self, data: Any, case: Case, *, answered: bool) -> None:
        super().__init__(data)
        # A match may end while its form is open, and a tick must not then be dropped unseen.
        match, sent = case.match, data or {}
        uses = {
            "hide": case.message and not case.message.hidden,
            "abort": match and (match.status in OPEN or "abort" in sent),
            "void": match and match.status == Status.FINISHED and not match.voided_at,
            "dismiss": answered,
            "report_size": case.report,
            **dict.fromkeys(["sanction", "length", "new_name"], case.user),
        }
        for name, used in uses.items():
            if not used:
                del self.fields[name]
        if case.user:
            self.fields["names"] = NamesField(case.names())

    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in ("hide", "abort", "void", "dismiss") if name in self.fields]

    def decision(self) -> Decision:
        chosen = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        return Decision(**chosen)
