from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Rules
from games.engine.board import PAWNS, SEATING
from games.engine.record import OPTIONS
from games.engine.rules import COUNT_RANGES
from games.matches.dice import PLAYER_SEED_PATTERN
from games.matches.errors import RefusedError
from games.matches.models import Kind, Visibility
from games.matches.play import Action
from games.web.presenters.rulebook import CUSTOM, PRESET_NAMES, PRESET_SUMMARIES


def _count(option: str, label: Any) -> forms.TypedChoiceField:
    choices = [(count, count) for count in COUNT_RANGES[option]]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, required=False)


class TableForm(forms.Form):
    seats = forms.TypedChoiceField(
        label=_("Players"),
        choices=[(size, size) for size in SEATING],
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
    )
    preset = forms.ChoiceField(
        label=_("Rules"), choices=PRESET_NAMES.items(), initial="official", widget=forms.RadioSelect
    )
    visibility = forms.TypedChoiceField(
        label=_("Who can find it"),
        choices=Visibility.choices,
        coerce=Visibility,
        initial=Visibility.PRIVATE,
        widget=forms.RadioSelect,
    )

    capture_bonus = forms.BooleanField(label=_("A capture earns another roll"), required=False)
    home_bonus = forms.BooleanField(label=_("Reaching home earns another roll"), required=False)
    blockades = forms.BooleanField(label=_("A pair of pawns blocks the way"), required=False)
    safe_starts = forms.BooleanField(label=_("Starting squares are stars"), required=False)
    shared_stars = forms.BooleanField(label=_("Colors may share a star"), required=False)
    pawns_out = _count("pawns_out", _("Pawns that begin on the board"))
    pawns_to_win = _count("pawns_to_win", _("Pawns home to win"))

    def __init__(self, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial=asdict(Rules()))
        for option in COUNT_RANGES:
            self.fields[option].required = self["preset"].data == CUSTOM

    def presets(self) -> list[tuple[BoundWidget, str]]:
        return [(radio, str(PRESET_SUMMARIES[radio.data["value"]])) for radio in self["preset"]]

    def options(self) -> list[forms.BoundField]:
        return [self[option] for option in OPTIONS]

    def chosen_rules(self) -> Rules:
        chosen = self.cleaned_data
        return PRESETS.get(chosen["preset"]) or Rules(**{name: chosen[name] for name in OPTIONS})


class _ActionForm(forms.Form):
    action = forms.TypedChoiceField(choices=Kind.choices, coerce=Kind)
    seq = forms.IntegerField(min_value=0)
    pawn = forms.IntegerField(min_value=0, max_value=PAWNS - 1)
    seed = forms.RegexField(PLAYER_SEED_PATTERN, required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["seq"].required = data.get("action") != Kind.RESIGN
        self.fields["pawn"].required = data.get("action") == Kind.MOVE


def read_action(data: Mapping[str, Any]) -> Action:
    """Read the fields of a socket message or a POST, which are the same."""
    form = _ActionForm(data)
    if not form.is_valid():
        message = gettext("That action was refused: its “%(field)s” is missing or not valid.")
        raise RefusedError(message % {"field": next(iter(form.errors))})
    clean = form.cleaned_data
    return Action(clean["action"], clean["seq"], clean["pawn"], clean["seed"])
