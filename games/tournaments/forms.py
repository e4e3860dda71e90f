"""A tournament's terms, as an organiser or a moderator gives them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import zones
from games.chat.fields import WordsField
from games.clubs.edit_form import EditForm
from games.clubs.forms import WordsForm
from games.clubs.models import Club
from games.engine import PRESETS
from games.engine.board import SEATING
from games.engine.rules import differences
from games.matches.choices import Clock, Preset, Stakes, Visibility
from games.matches.rules_form import RulesForm, entered, radios, stakes_field
from games.tournaments import weekly
from games.tournaments.models import (
    ARENA_MINUTES,
    LONGEST_WAIT,
    MAX_ROUNDS,
    NAME_LENGTH,
    Format,
    Tournament,
)
from games.tournaments.weekly import Scope

DAY_MINUTES = 24 * 60


def name_field() -> WordsField:
    messages = {"required": _("Give it a name.")}
    return WordsField(label=_("Name"), max_length=NAME_LENGTH, error_messages=messages)


def scope_field(label: Any = None, *, required: bool = True) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label or _("Which weeks?"),
        choices=Scope,
        required=required,
        widget=forms.RadioSelect,
        error_messages={"required": weekly.WHICH_WEEKS},
    )


class TermsForm(WordsForm, RulesForm, EditForm):
    defaults = {
        "format": Format.KNOCKOUT,
        "rounds": 3,
        "minutes": 40,
        "seats": 2,
        **entered(Preset.QUICK, PRESETS[Preset.QUICK]),
        "clock": Clock.STANDARD,
        "visibility": Visibility.PRIVATE,
        "stakes": Stakes.CASUAL,
        "description": "",
        "weekly": False,
    }

    name = name_field()
    format = radios(_("Format"), Format.choices)
    rounds = forms.IntegerField(
        label=_("Rounds of the league"),
        min_value=1,
        max_value=MAX_ROUNDS,
        # A browser's own number field drops the digits of other scripts.
        widget=forms.TextInput({"inputmode": "numeric"}),
        required=False,
        error_messages=dict.fromkeys(["min_value", "max_value"], _("A league has 1 to 15 rounds.")),
    )
    minutes = forms.IntegerField(
        label=_("Minutes of the arena"),
        min_value=ARENA_MINUTES[0],
        max_value=ARENA_MINUTES[-1],
        widget=forms.TextInput({"inputmode": "numeric"}),
        required=False,
        error_messages=dict.fromkeys(
            ["min_value", "max_value"], _("An arena lasts 5 to 240 minutes.")
        ),
    )
    seats = radios(_("Players at a table"), [(count, count) for count in SEATING], int)
    # Not No rush, under which one table could keep all the others waiting for days.
    clock = radios(_("Clock"), [(one.value, one.label) for one in (Clock.STANDARD, Clock.FAST)])
    stakes = stakes_field()
    visibility = radios(
        _("Who can find it"), [(Visibility.PRIVATE, _("By link")), (Visibility.PUBLIC, _("Public"))]
    )
    starts_at = forms.DateTimeField(
        label=_("Start time (optional)"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    # The browser's, in minutes east of UTC on that day. Without one, Django's zone holds.
    utc_offset = forms.IntegerField(
        min_value=1 - DAY_MINUTES,
        max_value=DAY_MINUTES - 1,
        required=False,
        widget=forms.HiddenInput,
    )
    weekly = forms.BooleanField(label=_("Repeat it every week"), required=False)
    zone = forms.CharField(required=False, widget=forms.HiddenInput)  # the browser's, by name

    def __init__(
        self, data: Any, tournament: Tournament | None = None, club: Club | None = None
    ) -> None:
        super().__init__(data, initial=_as_entered(tournament) if tournament else self.defaults)
        self.tournament, self.club = tournament, tournament.club if tournament else club
        self.fields["visibility"].disabled = self.club is not None  # the club's page lists it
        if tournament:
            self.guard(["name", *self.defaults, "starts_at"])
        if tournament and tournament.zone:
            self.fields["scope"] = scope_field(_("If you change the time"), required=False)

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        is_custom = "preset" in given and Preset.of(self.rules()) == Preset.CUSTOM
        if is_custom and given.get("stakes") == Stakes.RATED:
            self.add_error("stakes", gettext("With changed rules, a tournament must be casual."))
        if given.get("format") != Format.LEAGUE:
            self.errors.pop("rounds", None)  # it is hidden
            given["rounds"] = None
        elif given.get("rounds", 0) is None:
            self.add_error("rounds", gettext("Say how many rounds the league has."))
        self._check_arena(given)
        if given.get("starts_at") and given.get("utc_offset") is not None:
            zone = timezone.get_fixed_timezone(given["utc_offset"])
            given["starts_at"] = given["starts_at"].replace(tzinfo=zone)
        self.catch_up()
        if given.get("starts_at"):
            self._check_start(given["starts_at"])
            self._check_scope(given)
        elif given.get("weekly") and "starts_at" not in self.errors:
            self.add_error("starts_at", gettext("A weekly tournament needs a start time."))

    def _check_arena(self, given: dict[str, Any]) -> None:
        if given.get("format") == Format.ARENA:
            if given.get("minutes", 0) is None:
                given["minutes"] = self.defaults["minutes"]
            return
        self.errors.pop("minutes", None)  # it is hidden
        given["minutes"] = None
        if given.get("seats", 2) not in (2, 4):
            self.add_error("seats", gettext("A knockout or a league has tables of 2 or 4."))

    def as_text(self, name: str, values: Mapping[str, Any]) -> str:
        if name == "minutes" and values.get("format") != Format.ARENA:
            return ""
        if name == "rounds" and values.get("format") != Format.LEAGUE:
            return ""
        if name == "starts_at" and values.get(name):
            return str(values[name].timestamp() // 60)
        return super().as_text(name, values)

    def as_stored(self, name: str) -> dict[str, Any]:
        """A stored time has no offset."""
        return super().as_stored(name) | ({"utc_offset": ""} if name == "starts_at" else {})

    def _check_start(self, moment: datetime) -> None:
        if moment <= timezone.now():
            self.add_error("starts_at", gettext("That time has passed."))
        elif moment > timezone.now() + LONGEST_WAIT:
            too_far = gettext("The start can be at most %(days)d days away.")
            self.add_error("starts_at", too_far % {"days": LONGEST_WAIT.days})

    def _check_scope(self, given: Mapping[str, Any]) -> None:
        if not (self.tournament and "scope" in given and given.get("weekly") and self._is_moved()):
            return
        if not given["scope"]:
            self.add_error("scope", weekly.WHICH_WEEKS)
            self.fields["scope"].widget.attrs["autofocus"] = True  # it is far down the page
            return
        following = weekly.next_start(self.tournament)
        if given["scope"] == Scope.WEEK and given["starts_at"] >= following:
            too_late = gettext("Choose a time before next week’s, or cancel this week.")
            self.add_error("starts_at", too_late)

    def _is_moved(self) -> bool:
        stored, typed = (self.as_text("starts_at", of) for of in (self.initial, self.cleaned_data))
        return typed not in ("", stored)

    def terms(self) -> dict[str, Any]:
        given = self.cleaned_data
        same = ("name", "format", "rounds", "minutes", "preset", "clock", "visibility", "starts_at")
        renamed = {"seat_count": given["seats"], "rated": given["stakes"] == Stakes.RATED}
        changes = differences(self.rules(), PRESETS[given["preset"]])
        more = {"changes": changes, "description": given["description"], "club": self.club}
        return {name: given[name] for name in same} | renamed | more | self._repetition()

    def _repetition(self) -> dict[str, Any]:
        given, stored = self.cleaned_data, self.tournament
        if not given["weekly"]:
            return {"zone": "", "weekly_at": None, "moved_from": None}
        if stored and stored.zone:
            if not self._is_moved() and not (stored.moved_from and given["scope"] == Scope.SERIES):
                return {}  # wherever it is edited from
            if given["scope"] == Scope.WEEK:
                usual = stored.moved_from or stored.starts_at
                return {"moved_from": None if usual == given["starts_at"] else usual}
        zone = zones.named(given["zone"] or (stored.zone if stored else "")) or zones.UTC
        at = given["starts_at"].astimezone(zone).time()
        return {"zone": zone.key, "weekly_at": at, "moved_from": None}


def _as_entered(tournament: Tournament) -> dict[str, Any]:
    return forms.model_to_dict(tournament) | {
        "rounds": tournament.rounds or TermsForm.defaults["rounds"],
        "minutes": tournament.minutes or TermsForm.defaults["minutes"],
        "seats": tournament.seat_count,
        "weekly": tournament.weekly_at is not None,
        **entered(tournament.preset, tournament.rules),
        "stakes": Stakes.RATED if tournament.rated else Stakes.CASUAL,
    }
