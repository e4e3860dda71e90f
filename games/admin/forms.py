from datetime import timedelta
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from accounts.names import NameField, isolate
from games.chat.fields import WordsField, statement
from games.clubs.edit_form import EditForm
from games.clubs.forms import WordsForm
from games.clubs.models import Club
from games.clubs.naming import WORDS
from games.flows.judge import Case, Decision
from games.matches.choices import OPEN, Status
from games.moderation import offending
from games.tournaments.models import Tournament


class ReasonForm(forms.Form):
    reason = statement(_("Reason"), error_messages={"required": _("Give a reason. It is logged.")})


class ReviewForm(ReasonForm):
    losses_stand = forms.BooleanField(label=_("Let the losses stand"), required=False)


class _Ticks(forms.CheckboxSelectMultiple):
    def render(self, name: str, *args: Any, **kwargs: Any) -> SafeString:
        """With a blank value, by which a form with no tick differs from one without the field."""
        blank = forms.HiddenInput().render(name, "")
        return format_html(
            '<div class="ticks">{}{}</div>', blank, super().render(name, *args, **kwargs)
        )


class NamesField(forms.MultipleChoiceField):
    """It takes any name, since its owner may have changed it while the page was open."""

    widget = _Ticks

    def __init__(self, label: Any, names: dict[str, bool], **options: Any) -> None:
        choices = [(name, isolate(name)) for name in names]
        initial = offending.suggested(names)
        super().__init__(label=label, choices=choices, initial=initial, required=False, **options)

    def clean(self, value: Any) -> list[str]:
        if not value:
            return list(self.initial)
        return list(filter(None, map(WordsField().to_python, value)))


class ActForm(ReasonForm):
    """One of several on the page of a club or a tournament."""

    def __init__(self, data: Any, named: Club | Tournament) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}_%s")


class TakingForm(ReasonForm):
    """For a club or a tournament whose words it can change."""

    def offer_words(self, named: Club | Tournament) -> None:
        self.fields["names"] = NamesField(
            _("Words to take away"),
            offending.of_club_or_tournament(named),
            help_text=_("They cannot be used again, unless you leave them in place above."),
        )
        self.fields["reason"] = self.fields.pop("reason")  # last


class RewordForm(TakingForm, WordsForm, EditForm):
    title = _("Change the name or description")

    def __init__(self, data: Any, named: Club | Tournament) -> None:
        initial = {name: getattr(named, name) for name in WORDS}
        super().__init__(data, initial=initial, auto_id="reword_%s")
        self.guard(WORDS)
        self.offer_words(named)

    def clean(self) -> None:
        self.catch_up()

    def words(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in WORDS}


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
            self.fields["names"] = NamesField(
                _("Names to take away"), offending.of_player(case.user, case.report)
            )

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("sanction") == Sanction.Kind.RENAME and not given["names"]:
            self.add_error("names", _("Tick a name to take away."))

    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in ("hide", "abort", "void", "dismiss") if name in self.fields]

    def decision(self) -> Decision:
        chosen = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        return Decision(**chosen)
