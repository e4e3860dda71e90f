"""The forms that set a table's terms. Each is always bound: to a request, or to earlier choices."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, cast

from django import forms
from django.core.cache import cache
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.forms.boundfield import BoundWidget
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.name_only import RESENT_WITHIN
from games.engine import PRESETS, Rules
from games.engine.rules import differences, for_seats
from games.friends import approach
from games.lobby import challenges, duration
from games.matches import next_table, options, tables
from games.matches.choices import Clock, Lineup, Preset, Stakes, Visibility
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.matches.rules_form import CHANGEABLE, RulesForm, entered, radios, stakes_field
from games.web.board.rulebook import PRESET_SUMMARIES, clock_summary
from games.web.http.players import PlayerField
from games.web.http.rates import Rate

_IN_SIGHT = Preset.values[:3]  # in table/terms.html


class PresetChoice(NamedTuple):
    key: str
    radio: BoundWidget
    summary: str
    minutes: int | None  # None while the other choices are not valid


class HouseRules(NamedTuple):
    options: str  # as JSON, for static/http/change-rules.js
    brief: list[str]
    minutes: int | None
    key: str = Preset.CUSTOM


class NewTableForm(forms.Form):
    key: ClassVar[str]  # in `User.last_choices`
    defaults: ClassVar[dict[str, Any]]

    def __init__(self, data: Mapping[str, Any], host: User) -> None:
        super().__init__(data)
        self.host = host

    @classmethod
    def last_choices(cls, host: User) -> dict[str, Any]:
        return {**cls.defaults, **host.last_choices.get(cls.key, {})}

    @transaction.atomic
    def save(self) -> Match:
        """Open the table and remember the choices, or raise RefusedError.

        A page that sends the same choices again, as with a second tap, gets the same table.
        """
        # Taps queue here. A challenge will lock both players, who must be locked in one order.
        User.objects.locked_pair(self.host.pk, (self.cleaned_data.get("opponent") or self.host).pk)
        sending = repr((self.host.pk, self.data.get("key"), self.cleaned_data))
        remembered_as = f"table-opened-{sha256(sending.encode()).hexdigest()}"
        if match := Match.objects.open().filter(code=cache.get(remembered_as, "")).first():
            return match
        match = self.open_table()
        if self.data.get("key"):  # only a page's own key tells a second tap from a second table
            cache.set(remembered_as, match.code, RESENT_WITHIN.total_seconds())
        self.host.last_choices[self.key] = {
            name: value for name in self.defaults if (value := self.cleaned_data[name]) != ""
        }
        self.host.save(update_fields=["last_choices"])
        return match

    def presets(self) -> list[PresetChoice]:
        self.is_valid()  # fills in `cleaned_data`, as far as it can
        return [
            PresetChoice(key, radio, str(PRESET_SUMMARIES[key]), self.minutes(key))
            for radio in self["preset"]
            if (key := radio.data["value"])
        ]

    def is_crowded(self) -> bool:
        """Whether so many play that a shorter set of rules is worth suggesting."""
        return self.lineup() in (Lineup.FIVE, Lineup.SIX)

    def lineup(self) -> Lineup | None:
        raise NotImplementedError

    def folded_choices(self) -> Iterator[object]:
        """What is chosen under "Options", for the line that shows while that is shut."""
        raise NotImplementedError

    def open_table(self) -> Match:
        raise NotImplementedError

    def minutes(self, preset: str) -> int | None:
        raise NotImplementedError


def count_or_word(text: str) -> int | str:
    return int(text) if text.isdigit() else text


class TermsForm(NewTableForm, RulesForm):
    """How many play, by which rules and clock."""

    seats = radios(_("Players"), Lineup.choices, count_or_word)
    clock = radios(_("Clock"), Clock.choices, Clock, required=False, empty_value=Clock.NO_RUSH)

    def __init__(self, data: Mapping[str, Any], host: User, last_rules: Rules) -> None:
        super().__init__(data, host)
        self.last_rules = last_rules
        self.fields["base"] = forms.ChoiceField(
            choices=Preset, required=False, widget=forms.HiddenInput
        )

    @staticmethod
    def _entered(rules: Rules) -> dict[str, Any]:
        """Changed rules come back as a choice of their own, so that no preset's name hides them."""
        return entered(Preset.of(rules) if rules in PRESETS.values() else Preset.CUSTOM, rules)

    def house_rules(self) -> HouseRules | None:
        self.is_valid()
        rules = self._rules_if_picked(Preset.CUSTOM)
        if rules in PRESETS.values() and self.data.get("preset") != Preset.CUSTOM:
            return None
        brief = options.in_brief(rules)
        return HouseRules(json.dumps(asdict(rules)), brief, self.minutes(Preset.CUSTOM))

    def _rules_if_picked(self, preset: str) -> Rules:
        if self.data.get("preset") == Preset.CUSTOM:
            return self.rules() if preset == Preset.CUSTOM else PRESETS[preset]
        return self.last_rules if preset == Preset.CUSTOM else self.rules(preset)

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("base") == Preset.CUSTOM and (preset := chosen.get("preset", "")) in PRESETS:
            # With no script, the options still show the house rules that have been left.
            shown = {name: chosen[name] for name in CHANGEABLE if chosen.get(name, "") != ""}
            ticked: dict[str, Any] = differences(replace(self.last_rules, **shown), self.last_rules)
            chosen |= entered(preset, replace(PRESETS[preset], **ticked))
        super().clean()
        if chosen.get("seats") == Lineup.TEAMS and self.changes.get("play_on"):
            if self.last_rules.play_on:  # left over from a table that had places to play for
                chosen["play_on"] = self.changes["play_on"] = False
            else:
                clash = gettext("Two teams cannot play on: when one wins, the other is second.")
                self.add_error("seats", clash)

    def folded_choices(self) -> Iterator[object]:
        self.is_valid()
        chosen = self.cleaned_data
        if "preset" in chosen:
            if self.rules() not in PRESETS.values():
                yield gettext("Your house rules")
            elif (preset := Preset.of(self.rules())) not in _IN_SIGHT:
                yield preset.label
        if "clock" in chosen:
            yield gettext("%(clock)s clock") % {"clock": chosen["clock"].label}

    def has_folded_errors(self) -> bool:
        return bool(self.errors.keys() - {"seats", "preset", "opponent", NON_FIELD_ERRORS})

    def clocks(self) -> list[tuple[BoundWidget, str]]:
        return [(radio, clock_summary(Clock(radio.data["value"]))) for radio in self["clock"]]

    def terms(self) -> tables.Terms:
        lineup = Lineup(str(self.cleaned_data["seats"]))
        rules = for_seats(replace(self.rules(), teams=lineup.teams), lineup.seat_count)
        return tables.Terms(rules, lineup.seat_count, clock=self.cleaned_data["clock"])

    def lineup(self) -> Lineup | None:
        self.is_valid()
        return Lineup(str(self.cleaned_data["seats"])) if "seats" in self.cleaned_data else None

    def minutes(self, preset: str) -> int | None:
        if not (lineup := self.lineup()):
            return None
        rules = self._rules_if_picked(preset)
        rules = replace(rules, teams=lineup.teams, play_on=rules.play_on and not lineup.teams)
        return duration.minutes(rules, lineup.seat_count)


class FriendForm(TermsForm):
    key = "table"
    defaults = {
        "seats": 2,
        "clock": Clock.NO_RUSH,
        "visibility": Visibility.PRIVATE,
        "stakes": Stakes.CASUAL,
        **entered(Preset.OFFICIAL, Rules()),
    }

    visibility = radios(_("Who can find it"), Visibility.choices, Visibility)
    stakes = stakes_field(required=False, empty_value=Stakes.CASUAL)
    opponent = PlayerField(label=_("Challenge a player by name (optional)"), required=False)

    def __init__(self, data: Mapping[str, Any], host: User) -> None:
        super().__init__(data, host, self._last_rules(host))
        self.player_field = cast(PlayerField, self.fields["opponent"])
        self.player_field.viewer = host

    @classmethod
    def _last_rules(cls, host: User) -> Rules:
        stored = super().last_choices(host)
        return Rules(**{name: stored[name] for name in CHANGEABLE})

    @classmethod
    def last_choices(cls, host: User) -> dict[str, Any]:
        return super().last_choices(host) | cls._entered(cls._last_rules(host))

    def clean_opponent(self) -> User | None:
        opponent: User | None = self.cleaned_data["opponent"]
        if opponent == self.host:
            raise forms.ValidationError(gettext("That is your own name. Challenge someone else."))
        if opponent:
            try:  # so that it is said before the rest is filled in
                approach.require_open(self.host.pk, opponent)
            except RefusedError as refusal:
                raise forms.ValidationError(str(refusal)) from None
        return opponent

    def folded_choices(self) -> Iterator[object]:
        yield from super().folded_choices()
        chosen = self.cleaned_data
        if "stakes" in chosen:
            is_custom = "preset" in chosen and Preset.of(self.rules()) == Preset.CUSTOM
            yield (Stakes.CASUAL if is_custom else chosen["stakes"]).label
        if "visibility" in chosen:
            yield chosen["visibility"].label
        if name := self.data.get("opponent", "").strip():
            yield name

    def namesakes(self) -> Sequence[User]:
        return self.player_field.namesakes if "opponent" in self.errors else []

    def open_table(self) -> Match:
        chosen = self.cleaned_data
        rated = chosen["stakes"] == Stakes.RATED
        terms = self.terms()._replace(visibility=chosen["visibility"], rated=rated)
        if chosen["opponent"]:
            Rate.CHALLENGE.require_room(self.host.pk)
            return challenges.challenge(self.host.pk, terms, chosen["opponent"])
        return tables.open_table(self.host.pk, terms)


def _house_rules(match: Match) -> Rules:
    """Without what its number of players has set."""
    return replace(match.rules, teams=False, six_arms=False)


class NextTableForm(TermsForm):
    """For a rematch that is waiting."""

    def __init__(self, data: Mapping[str, Any], host: User, match: Match) -> None:
        super().__init__(data, host, _house_rules(match))
        self.match = match

    @classmethod
    def choices_at(cls, match: Match) -> dict[str, Any]:
        rules = cls._entered(_house_rules(match))
        return {"seats": match.lineup.value, "clock": match.clock} | rules

    def open_table(self) -> Match:
        terms = self.terms()
        Rate.CHALLENGE.require_room(self.host.pk)
        next_table.amend(self.match.code, self.host.pk, terms.rules, terms.seat_count, terms.clock)
        return self.match
