"""The form for a match against bots, which starts at once."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Rules
from games.engine.rules import for_seats
from games.lobby import duration
from games.matches import tables
from games.matches.choices import BotLevel, Lineup, Preset, SeatColor
from games.matches.models import Match, Seat
from games.matches.rules_form import radios
from games.web.table.new_table_forms import NewTableForm, count_or_word

# The computer's form counts the bots.
_BY_BOTS = {one.value if one.teams else one.seat_count - 1: one for one in Lineup}


class ComputerForm(NewTableForm):
    key = "computer"
    defaults = {"bots": 1, "level": BotLevel.EASY, "preset": "official", "color": ""}

    bots = radios(_("Players"), [(key, one.label) for key, one in _BY_BOTS.items()], count_or_word)
    level = radios(_("Level"), [(one, one.label) for one in BotLevel], BotLevel)
    preset = radios(
        _("Rules"), [(key, Preset(key).label) for key in ("quick", "official", "relaxed")]
    )

    color = radios(_("Your color"), SeatColor.choices, required=False)

    def lineup(self) -> Lineup | None:
        self.is_valid()
        return _BY_BOTS.get(self.cleaned_data.get("bots", ""))

    def colors(self) -> list[tuple[str, str]]:
        """Those of the board that so many play on."""
        board = for_seats(Rules(), (self.lineup() or Lineup.DUEL).seat_count).board
        return [(color, str(SeatColor(color).label)) for color in board.colors]

    def folded_choices(self) -> Iterator[object]:
        self.is_valid()
        level, color = self.cleaned_data.get("level"), self.cleaned_data.get("color")
        if level and level.startswith("rung"):
            yield f"{level.face} {level.label}"
        yield SeatColor(color).label if color else gettext("Any color")

    def clean(self) -> None:
        if self.cleaned_data.get("color") not in (None, "", *dict(self.colors())):
            self.add_error("color", gettext("That color is only at tables of five and six."))

    def open_table(self) -> Match:
        chosen = self.cleaned_data
        lineup = _BY_BOTS[chosen["bots"]]
        rules = replace(PRESETS[chosen["preset"]], teams=lineup.teams)
        bots = [Seat(bot=chosen["level"]) for _ in range(lineup.seat_count - 1)]
        terms = tables.Terms(rules, lineup.seat_count)
        return tables.open_table(self.host.pk, terms, bots, chosen["color"])

    def minutes(self, preset: str) -> int | None:
        if not (lineup := self.lineup()):
            return None
        rules = replace(PRESETS[preset], teams=lineup.teams)
        return duration.minutes(rules, lineup.seat_count, lineup.seat_count - 1)
