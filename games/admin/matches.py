"""Matches, their seats and their log: to be read, never written."""

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.matches.models import Match, MatchEvent, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline):
    model = Seat
    fields = ["user", "bot", "guest", "color", "place", "away_since", "walked_out_at"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["code", "players", "status", "visibility", "log", "created_at"]
    list_filter = ["status", "visibility", "seat_count", "clock", "stakes", "paired"]
    search_fields = ["code", "seats__user__username"]
    fields = [
        "code",
        "status",
        "reason",
        "log",
        "host",
        "visibility",
        "seat_count",
        "clock",
        "stakes",
        "paired",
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

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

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
    list_display = ["__str__", "seat", "kind", "die", "pawn", "actor", "at"]
    list_filter = ["kind", "actor"]
    list_select_related = ["match", "seat__user"]
    search_fields = ["match__code__iexact"]
    search_help_text = _("Search by match code.")
    ordering = ["-match", "seq"]
    show_full_result_count = False
