"""Admin's front page: what is waiting, and what is going on."""

from typing import Any, cast

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User
from games.matches import timing
from games.matches.choices import Status
from games.matches.models import Match
from games.moderation import farming
from games.moderation.models import MODERATE, Act, Report

LISTED = 10


def index(request: HttpRequest) -> HttpResponse:
    moderator = cast(User, request.user)
    lists: dict[str, Any] = {}
    if moderator.has_perm(MODERATE):
        reports = Report.objects.open().for_judge(moderator).select_related("subject", "match")
        appeals = Act.objects.appealed().for_judge(moderator).select_related("user", "sanction")
        recently = timezone.now() - timing.TO_DISCONNECT
        lists = {
            "reports": reports.order_by("pk"),
            "appeals": appeals.order_by("pk"),
            "live": Match.objects.open()
            .filter(status=Status.PLAYING)
            .with_players()
            .order_by("-pk"),
            "online": User.objects.filter(seen_at__gt=recently).order_by("username"),
        }
    desk = {name: {"count": rows.count(), "rows": rows[:LISTED]} for name, rows in lists.items()}
    if desk:
        winners = farming.early_winners()
        desk["farming"] = {"count": len(winners), "rows": winners[:LISTED]}
    return admin.site.index(request, {"desk": desk})
