"""A club's terms, as its owner gives them."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import zones
from games.chat.fields import WordsField, statement
from games.clubs.edit_form import EditForm
from games.clubs.models import NAME_LENGTH, Club
from games.engine import PRESETS
from games.engine.rules import differences
from games.matches.choices import Clock
from games.matches.rules_form import RulesForm, entered, radios


class WordsForm(forms.Form):
    name = WordsField(
        label=_("Name"), max_length=NAME_LENGTH, error_messages={"required": _("Give it a name.")}
    )
    description = statement(_("A few words about it (optional)"), required=False)


class ClubForm(WordsForm, RulesForm, EditForm):
    door = radios(_("Who can join"), [("link", _("By link")), ("open", _("Anyone"))])
    clock = radios(_("Clock"), Clock.choices)

    def __init__(self, data: Any, club: Club) -> None:
        own = {"name": club.name, "description": club.description, "clock": club.clock}
        own |= {"door": "open" if club.is_open else "link", "zone": club.time_zone.key}
        super().__init__(data, initial=own | entered(club.preset, club.rules))
        if club.pk:  # a new club takes its owner's zone, unasked
            names = sorted({*zones.of_places(), zones.UTC.key, own["zone"]})
            self.fields["zone"] = forms.ChoiceField(
                label=_("Time zone"), choices=[(name, name) for name in names], required=False
            )
            self.fields["zone"].widget.attrs = {"lang": "en", "dir": "ltr"}  # as their names are
            self.guard(self.initial)

    def clean(self) -> None:
        super().clean()
        self.catch_up()

    def terms(self) -> dict[str, Any]:
        given = self.cleaned_data
        zone = {"zone": given["zone"]} if given.get("zone") else {}
        return {name: given[name] for name in ("name", "description", "preset", "clock")} | {
            "is_open": given["door"] == "open",
            "changes": differences(self.rules(), PRESETS[given["preset"]]),
            **zone,
        }
