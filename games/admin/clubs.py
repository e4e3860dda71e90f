"""A club's page is where a moderator changes its words, or closes it."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.desks import FormsDesk
from games.admin.forms import ActForm, RewordForm
from games.clubs.models import Club
from games.flows import oversee


class Reword(RewordForm):
    def carry_out(self, judge: User, code: str) -> None:
        given = self.cleaned_data
        oversee.reword_club(judge, code, given["reason"], self.words(), given["names"])


class Close(ActForm):
    title = _("Close the club")

    def carry_out(self, judge: User, code: str) -> None:
        oversee.close_club(judge, code, self.cleaned_data["reason"])


@admin.register(Club)
class ClubAdmin(FormsDesk):
    list_display = ["name", "owner", "is_open", "created_at", "closed_at"]
    list_filter = ["is_open"]
    list_select_related = ["owner"]
    search_fields = ["name", "code", "owner__username"]

    def offered(self, request: HttpRequest, club: Club) -> dict[str, Any]:
        return {"reword": Reword, "close": Close}
