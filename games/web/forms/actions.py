from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine.board import PAWNS
from games.matches.choices import Kind
from games.matches.dice import PLAYER_SEED_PATTERN
from games.matches.errors import RefusedError
from games.matches.play import Action


class _ActionForm(forms.Form):
    action = forms.TypedChoiceField(choices=Kind.choices, coerce=Kind)
    seq = forms.IntegerField(min_value=0)
    pawn = forms.IntegerField(min_value=0, max_value=PAWNS - 1)
    seed = forms.RegexField(PLAYER_SEED_PATTERN, required=False)
    seat = forms.IntegerField(required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["seq"].required = data.get("action") != Kind.RESIGN
        self.fields["pawn"].required = data.get("action") == Kind.MOVE


def read_action(data: Mapping[str, Any]) -> Action:
    """Read the fields of a socket message or a POST, which are the same."""
    form = _ActionForm(data)
    if not form.is_valid():
        message = _("That action was refused: its “%(field)s” is missing or not valid.")
        raise RefusedError(message % {"field": next(iter(form.errors))})
    clean = form.cleaned_data
    return Action(clean["action"], clean["seq"], clean["pawn"], clean["seed"], clean["seat"])
