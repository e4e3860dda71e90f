"""What narrows the history and the rankings, on their pages and in the API."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils.http import urlencode
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import digits
from accounts.models import User
from accounts.names import NAME_LENGTH
from games.matches.choices import Lineup, Preset
from games.matches.models import Match, MatchQuerySet, Seat
from games.people import sight
from games.ratings.rankings import Kind, Ranking
from games.web.http.players import PlayerField, bare_name

ANY = [("", _("Any"))]


class Filter(forms.Form):
    """Every field is optional, and letter case and stray spaces do not matter."""

    def __init__(self, data: Mapping[str, Any], viewer: sight.Viewer | None = None) -> None:
        tidy = {name: str(data.get(name) or "").strip() for name in self.base_fields}
        for name, field in self.base_fields.items():
            if isinstance(field, forms.ChoiceField | forms.DateField):
                tidy[name] = digits.plain(tidy[name]).lower()
        super().__init__(tidy, label_suffix="")
        for field in self.fields.values():
            field.required = False
            if isinstance(field, PlayerField):
                field.viewer = viewer or AnonymousUser()

    @property
    def query(self) -> str:
        """For links, without the fields that are empty."""
        return self._query_with({})

    def _query_with(self, changes: dict[str, str]) -> str:
        return urlencode({name: value for name, value in {**self.data, **changes}.items() if value})

    def namesakes(self) -> list[tuple[User, str]]:
        """For the first name that several players have: each, with the query that means them."""
        for name in self.errors:
            if found := getattr(self.fields.get(name), "namesakes", None):
                return [(one, self._query_with({name: f"@{one.username}"})) for one in found]
        return []

    def problems(self) -> list[str]:
        return [str(error) for errors in self.errors.values() for error in errors]


class _AnyPlayerField(PlayerField):
    default_error_messages = {"unknown": _("No player is called “%(name)s”.")}

    def admits(self, user: User) -> bool:
        return True

    def likeliest(self, found: list[User]) -> list[User]:
        oneself = [one for one in found if one == self.viewer]
        return oneself + super().likeliest(found)


def _choice(label: Any, choices: Any, unknown: Any) -> forms.ChoiceField:
    errors = {"invalid_choice": unknown}
    return forms.ChoiceField(label=label, choices=[*ANY, *choices], error_messages=errors)


def _day(label: Any) -> forms.DateField:
    errors = {"invalid": _("A date must be a real day, written like 2026-03-31.")}
    return forms.DateField(
        label=label, widget=forms.DateInput({"type": "date"}), error_messages=errors
    )


def _moment(day: date, hour: time, zone: tzinfo | None) -> datetime:
    # The calendar's first and last days may fall outside it when they are turned to UTC.
    return datetime.combine(day, hour, zone if zone and date.min < day < date.max else UTC)


class HistoryFilter(Filter):
    player = _AnyPlayerField(label=_("Player"))
    opponent = _AnyPlayerField(label=_("Opponent"))
    partner = _AnyPlayerField(label=_("Partner"))
    result = _choice(
        _("The player’s result"),
        [("won", _("Won")), ("lost", _("Lost"))],
        _("The result must be won or lost."),
    )
    rules = _choice(
        _("Rules"),
        Preset.choices,
        _("The rules must be official, relaxed, quick, traditional, master or custom."),
    )
    seats = _choice(_("Seats"), Lineup.choices, _("The seats must be 2 to 6, or 2v2."))
    since = _day(_("From"))
    until = _day(_("To"))

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("result") and not self.data["player"]:
            self.add_error("player", gettext("Name the player whose result you mean."))
        if chosen.get("partner") and not self.data["player"]:
            self.add_error("player", gettext("Name the player whose partner you mean."))
        if chosen.get("player") and chosen["player"] == chosen.get("opponent"):
            self.add_error("opponent", gettext("The opponent must be another player."))
        if chosen.get("since") and chosen.get("until") and chosen["since"] > chosen["until"]:
            self.add_error("until", gettext("The last day comes before the first."))

    def names_only(self, viewer: sight.Viewer) -> bool:
        """Whether it asks for this player's matches, and no more."""
        is_theirs = self.is_valid() and self.cleaned_data["player"] == viewer
        return is_theirs and len(self.in_use()) == 1

    def in_use(self) -> list[tuple[str, str]]:
        """The label and the value of each filter that is set."""
        return [
            (str(one.label), dict(getattr(one.field, "choices", ())).get(one.data, one.data))
            for one in self
            if one.data
        ]

    def matches(self, viewer_id: int | None, zone: tzinfo | None = None) -> MatchQuerySet:
        """Days are those of the zone, or else of UTC."""
        chosen = self.cleaned_data
        found = Match.objects.history_for(viewer_id)
        if chosen["player"]:
            if places := {"won": Q(place=1), "lost": Q(place__gt=1)}.get(chosen["result"]):
                results = Seat.objects.credited_to(chosen["player"].pk).filter(places)
                found = found.filter(pk__in=results.values("match"))
            else:
                found = found.played_by(chosen["player"].pk)
            partners = Seat.objects.partners_of(chosen["player"].pk)
            if chosen["partner"]:
                found = found.filter(pk__in=partners.filter(user=chosen["partner"]).values("match"))
            if chosen["opponent"]:
                found = found.exclude(
                    pk__in=partners.filter(user=chosen["opponent"]).values("match")
                )
        if chosen["opponent"]:
            found = found.played_by(chosen["opponent"].pk)
        if chosen["result"]:
            found = found.filter(voided_at=None)
        if chosen["rules"]:
            found = found.filter(preset=chosen["rules"])
        if chosen["seats"] == Lineup.TEAMS:
            found = found.filter(teams=True)
        elif chosen["seats"]:
            found = found.filter(seat_count=chosen["seats"])
        if chosen["since"]:
            found = found.filter(ended_at__gte=_moment(chosen["since"], time.min, zone))
        if chosen["until"]:
            found = found.filter(ended_at__lte=_moment(chosen["until"], time.max, zone))
        return found.with_players()


class RankingsFilter(Filter):
    board = forms.TypedChoiceField(
        choices=Kind.choices,
        coerce=Kind,
        empty_value=Kind.DUEL,
        error_messages={
            "invalid_choice": _("The board must be 1v1, multi, 2v2, week, month or all.")
        },
    )
    search = forms.CharField(
        label=_("Find a player"),
        widget=forms.SearchInput(
            {"autocapitalize": "none", "spellcheck": "false", "placeholder": _("Find a player")}
        ),
    )
    inactive = forms.BooleanField(label=_("Include inactive players"))
    player = forms.CharField()  # whose page of the board to open at

    def clean_player(self) -> User | None:
        """By username, as a profile's link gives it, or by a display name that only one has."""
        name = bare_name(self.cleaned_data["player"])
        if not name or self.data["search"]:
            return None
        found = list(User.objects.named(name) or sight.public(User.objects.meant_by(name))[:2])
        return found[0] if len(found) == 1 else None

    def clean_search(self) -> str:
        name = bare_name(self.cleaned_data["search"])
        if len(name) > NAME_LENGTH:
            too_long = gettext("No name has more than %(count)d characters.")
            raise forms.ValidationError(too_long, params={"count": NAME_LENGTH})
        return name

    def clean_inactive(self) -> bool:
        return self.data["inactive"].lower() not in ("", "0", "false", "no", "off")

    def chosen_board(self) -> Ranking:
        return Ranking(self.cleaned_data["board"], inactive=self.cleaned_data["inactive"])
