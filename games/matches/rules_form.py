"""The fields that choose a match's terms: above all a preset, and any changes to it."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Rules
from games.engine.rules import COUNT_RANGES, differences
from games.matches.choices import Preset, Stakes
from games.matches.options import DESCRIPTIONS

# Teams are chosen with the number of players.
CHANGEABLE = [name for name in DESCRIPTIONS if name != "teams"]
_PRESETS = [choice for choice in Preset.choices if choice[0] in PRESETS]


def entered(preset: str, rules: Rules) -> dict[str, Any]:
    """The values of the fields, when they show these rules as a preset and changes to it."""
    return {"preset": preset, "base": preset} | {name: getattr(rules, name) for name in CHANGEABLE}


def radios(label: Any, choices: Any, coerce: Any = str, **more: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=coerce, widget=forms.RadioSelect, **more
    )


def stakes_field(**more: Any) -> forms.TypedChoiceField:
    choices = [(one.value, one.label) for one in (Stakes.CASUAL, Stakes.RATED)]
    return radios(_("Does it count for ratings?"), choices, Stakes, **more)


class _Presets(forms.RadioSelect):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """With what static/http/change-rules.js needs."""
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-options"] = json.dumps(asdict(PRESETS[value]))
        return option


class RulesForm(forms.Form):
    """Once it is clean, `preset` is one of the engine's, and each option has its final value."""

    preset = forms.ChoiceField(label=_("Rules"), choices=Preset, widget=_Presets)
    # The preset that the options were filled in from. Only what differs from it is a change, so
    # another preset can be picked without JavaScript.
    base = forms.ChoiceField(choices=_PRESETS, required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.changes: dict[str, Any] = {}
        self.fields["preset"].widget.choices = _PRESETS
        for name in CHANGEABLE:
            label = DESCRIPTIONS[name].label
            if name in COUNT_RANGES:
                counts = [(count, count) for count in COUNT_RANGES[name]]
                self.fields[name] = forms.TypedChoiceField(
                    label=label, choices=counts, coerce=int, required=False
                )
            else:
                self.fields[name] = forms.BooleanField(label=label, required=False)

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in CHANGEABLE]

    def has_changes(self) -> bool:
        """Whether the options should be in view."""
        if self.is_bound:
            return any(name in self.errors for name in CHANGEABLE) or bool(self.changes)
        shown = Rules(**{name: self.initial[name] for name in CHANGEABLE})
        return bool(differences(shown, PRESETS[self.initial["preset"]]))

    def clean(self) -> None:
        given = self.cleaned_data
        if "preset" not in given:
            return
        # An unticked box sends nothing, which means "off" only if the options were filled in.
        shown = [name for name in CHANGEABLE if given.get("base") or name in self.data]
        values = {name: given[name] for name in shown if given.get(name, "") != ""}
        if given["preset"] == Preset.CUSTOM:
            given["preset"] = given["base"] = Preset.OFFICIAL
        base = PRESETS[given.get("base") or given["preset"]]
        self.changes = differences(replace(base, **values), base)
        given |= entered(given["preset"], self.rules())

    def rules(self, preset: str | None = None) -> Rules:
        """Of the chosen preset or another, with the changes."""
        return replace(PRESETS[preset or self.cleaned_data["preset"]], **self.changes)
