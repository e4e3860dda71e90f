from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.lobby.pairing import POOLS, Pool
from games.matches.choices import Preset
from games.matches.rules_form import radios


class QueueForm(forms.Form):
    seats = radios(
        _("Players"),
        {pool.lineup.value: pool.lineup.label for pool in POOLS},
        initial=POOLS[0].lineup,
    )
    preset = radios(
        _("Rules"),
        {pool.preset: Preset(pool.preset).label for pool in POOLS},
        initial=Preset.OFFICIAL,
    )

    def __init__(self, data: Any, offered: Pool | None) -> None:
        chosen = {"seats": offered.lineup, "preset": offered.preset} if offered else {}
        super().__init__(data, initial=chosen)
