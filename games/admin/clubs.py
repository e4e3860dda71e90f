"""A club's page is where a moderator changes its words, or closes it."""

from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.access import ForModerators, ReadOnly
from games.admin.forms import ReasonForm, RewordForm
from games.clubs.models import Club
from games.flows import oversee
from games.matches.errors import RefusedError
from games.moderation.models import Act


class Reword(RewordForm):
    def carry_out(self, judge: User, code: str) -> None:
        given = self.cleaned_data
        oversee.reword_club(judge, code, given["reason"], self.words(), given["names"])


class Close(ReasonForm):
    title = _("Close the club")

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, auto_id="close_%s")

    def carry_out(self, judge: User, code: str) -> None:
        oversee.close_club(judge, code, self.cleaned_data["reason"])


FORMS: dict[str, type[Reword | Close]] = {"reword": Reword, "close": Close}


@admin.register(Club)
class ClubAdmin(ForModerators, ReadOnly, admin.ModelAdmin):
    list_display = ["name", "owner", "is_open", "created_at", "closed_at"]
    list_filter = ["is_open"]
    list_select_related = ["owner"]
    search_fields = ["name", "code", "owner__username"]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (club := self.get_object(request, object_id)):
            raise Http404
        if request.method != "POST":
            return self._desk(request, club)
        # Locked, so that no other edit can come between a form's check and its act.
        with transaction.atomic():
            return self._desk(request, Club.objects.select_for_update(no_key=True).get(pk=club.pk))

    def _desk(self, request: HttpRequest, club: Club) -> HttpResponse:
        wanted = request.POST.get("act")
        offered = {
            act: kind(request.POST if act == wanted else None, club) for act, kind in FORMS.items()
        }
        if wanted in offered and (form := offered[wanted]).is_valid():
            try:
                form.carry_out(cast(User, request.user), club.code)
                messages.success(request, gettext("It is done, and logged."))
                return redirect(request.path)
            except RefusedError as refusal:
                messages.error(request, str(refusal))
        context = self.admin_site.each_context(request) | {
            "title": club.name,
            "club": club,
            "forms": {} if club.closed_at else offered,
            "acts": Act.objects.filter(club=club).select_related("author"),
        }
        return render(request, "admin/club.html", context)
