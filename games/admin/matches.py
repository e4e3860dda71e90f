"""Matches, their seats and their log: to be read, never written."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import User
from games.admin.access import ReadOnly
from games.admin.lists import Moderated
from games.matches.choices import Status
from games.matches.models import FormerHolder, Match, MatchEvent, Seat
from games.moderation import farming

MAX_SEARCH_WORDS = 5


class SeatInline(ReadOnly, admin.TabularInline):
    model = Seat
    fields = [
        "user",
        "bot",
        "guest",
        "held_before",
        "color",
        "place",
        "accuracy",
        "away_since",
        "walked_out_at",
        "spared",
    ]
    readonly_fields = ["held_before"]

    def held_before(self, seat: Seat) -> str:
        return ", ".join(f"{one} until entry {one.last_seq}" for one in _former_holders(seat))


def _former_holders(seat: Seat) -> list[FormerHolder]:
    return [] if seat.since is None else list(seat.former_holders.select_related("user"))


class VoidFilter(admin.SimpleListFilter):
    title = _("void")
    parameter_name = "void"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("yes", _("Yes")), ("no", _("No"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(voided_at__isnull=self.value() == "no") if self.value() else queryset


class _FarmingFilter(admin.SimpleListFilter):
    """Reached from the farming list alone, by a value that is the keys of one or more players."""

    pattern: str

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        if not (value := self.value()):
            return []
        if not re.fullmatch(self.pattern, value):
            raise IncorrectLookupParameters
        self.user_ids = [int(key) for key in value.split("-")]
        players = User.objects.filter(pk__in=self.user_ids)
        return [(value, ", ".join(player.full_name for player in players))]


class PairFilter(_FarmingFilter):
    title = _("pair")
    parameter_name = "pair"
    pattern = "[0-9]{1,18}-[0-9]{1,18}"

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        one, other = self.user_ids
        return queryset.filter(pk__in=farming.meetings_of(one, other).values("match"))


class EarlyWinsFilter(_FarmingFilter):
    title = _("early wins")
    parameter_name = "early"
    pattern = "[0-9]{1,18}"

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        wins = farming.early_wins().filter(user__in=self.user_ids)
        return queryset.filter(pk__in=wins.values("match"))


@admin.register(Match)
class MatchAdmin(Moderated, ReadOnly, admin.ModelAdmin):
    list_display = [
        "code",
        "players",
        "result",
        "moderate",
        "stakes",
        "visibility",
        "log",
        "created_at",
    ]
    list_filter = [
        PairFilter,
        EarlyWinsFilter,
        "status",
        VoidFilter,
        "visibility",
        "seat_count",
        "teams",
        "clock",
        "stakes",
        "paired",
    ]
    search_fields = ["code"]
    search_help_text = _("Search by code, or by the names of one or more players.")
    fields = [
        "code",
        "moderate",
        "status",
        "reason",
        "log",
        "host",
        "visibility",
        "seat_count",
        "teams",
        "clock",
        "stakes",
        "paired",
        "tournament_code",
        "coach",
        "rematch_of",
        "option_list",
        "commitment",
        "created_at",
        "started_at",
        "ended_at",
        "voided_at",
    ]
    inlines = [SeatInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.with_players()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        """Django would want all the words in one seat, and so never find two players' matches."""
        for word in search_term.split()[:MAX_SEARCH_WORDS]:
            seats = Seat.objects.filter(user__in=User.objects.matching(word)).values("match")
            queryset = queryset.filter(Q(code__icontains=word) | Q(pk__in=seats))
        return queryset, False

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.display(description=_("result"), ordering="status")
    def result(self, match: Match) -> str:
        winners = [seat.name for seat in match.seats.all() if seat.place == 1]
        if match.status != Status.FINISHED:
            return match.get_status_display()
        if match.is_tied:
            shared = _("%(name)s shared first place")
            sentence = _("Void. %(name)s had shared first place") if match.voided_at else shared
        else:
            sentence = _("Void. %(name)s had won") if match.voided_at else _("%(name)s won")
        return sentence % {"name": _(" and ").join(winners)}

    @admin.display(description=_("options"))
    def option_list(self, match: Match) -> str:
        return format_html_join("", "{}: {}<br>", match.options.items())

    @admin.display(description=_("log"), ordering="seq")
    def log(self, match: Match) -> str:
        entries = ngettext("%d entry", "%d entries", match.seq) % match.seq
        url = reverse("admin:matches_matchevent_changelist", query={"match": match.pk})
        return format_html('<a href="{}">{}</a>', url, entries)


@admin.register(Seat)
class SeatAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["name", "match", "color", "place"]
    list_select_related = ["user", "match"]
    search_fields = ["match__code", "user__username"]


@admin.register(MatchEvent)
class MatchEventAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "held_by", "kind", "die", "pawn", "actor", "at"]
    list_filter = ["kind", "actor"]
    list_select_related = ["match", "seat__user"]
    search_fields = ["match__code__iexact"]
    search_help_text = _("Search by match code.")
    ordering = ["-match", "seq"]
    show_full_result_count = False

    @admin.display(description=_("seat"), ordering="seat")
    def held_by(self, entry: MatchEvent) -> str | None:
        if seat := entry.seat:
            then = next((one for one in _former_holders(seat) if entry.seq <= one.last_seq), None)
            return f"{then} ({seat.get_color_display()})" if then else str(seat)
        return None
