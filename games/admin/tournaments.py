"""A tournament's page is where a moderator changes it, removes a player, or cancels it."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.access import ForModerators, ReadOnly
from games.admin.forms import ReasonForm, RewordForm, TakingForm
from games.flows import oversee
from games.matches.errors import RefusedError
from games.moderation.models import Act
from games.tournaments import entrants
from games.tournaments.forms import TermsForm, name_field, scope_field
from games.tournaments.models import Phase, Tournament


class _Form(ReasonForm):
    title: Any

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}_%s")

    def carry_out(self, judge: User, code: str) -> None:
        raise NotImplementedError


class Rename(RewordForm):
    name = name_field()

    def carry_out(self, judge: User, code: str) -> None:
        given = self.cleaned_data
        oversee.edit(judge, code, given["reason"], self.words(), given["names"])


class Remove(_Form):
    title = _("Remove a player")
    entrant: Any = forms.ModelChoiceField(None, label=_("Player"))
    field_order = ["entrant"]

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        cast(Any, self.fields["entrant"]).queryset = entrants.still_in(tournament)

    def carry_out(self, judge: User, code: str) -> None:
        oversee.remove(judge, code, self.cleaned_data["reason"], self.cleaned_data["entrant"].user)


class Cancel(_Form):
    title = _("Cancel the tournament")

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        if tournament.zone:
            self.fields = {"scope": scope_field(), **self.fields}

    def carry_out(self, judge: User, code: str) -> None:
        oversee.cancel(judge, code, self.cleaned_data["reason"], self.cleaned_data.get("scope"))


class Edit(TakingForm, TermsForm):
    title = _("Change the terms")

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        self.fields["starts_at"].label = gettext("Start time in %(zone)s (optional)") % {
            "zone": timezone.get_current_timezone_name()
        }
        self.offer_words(tournament)

    def carry_out(self, judge: User, code: str) -> None:
        given = self.cleaned_data
        oversee.edit(judge, code, given["reason"], self.terms(), given["names"])


FORMS: dict[str, dict[str, type[_Form | Rename | Edit]]] = {
    Phase.UPCOMING: {"remove": Remove, "cancel": Cancel, "edit": Edit},
    Phase.RUNNING: {"remove": Remove, "cancel": Cancel, "rename": Rename},
    Phase.FINISHED: {"cancel": Cancel, "rename": Rename},
    Phase.CANCELLED: {"rename": Rename},
}


@admin.register(Tournament)
class TournamentAdmin(ForModerators, ReadOnly, admin.ModelAdmin):
    list_display = ["name", "phase", "organiser", "visibility", "created_at"]
    list_filter = ["phase", "format", "visibility"]
    list_select_related = ["organiser"]
    search_fields = ["name", "code", "organiser__username"]
    search_help_text = _("Search by name, code or organiser.")

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (tournament := self.get_object(request, object_id)):
            raise Http404
        if request.method != "POST":
            return self._desk(request, tournament)
        # Locked, so that no other edit can come between a form's check and its act.
        with transaction.atomic():
            return self._desk(request, Tournament.objects.locked(tournament.code))

    def _desk(self, request: HttpRequest, tournament: Tournament) -> HttpResponse:
        wanted = request.POST.get("act")
        offered = {
            act: kind(request.POST if act == wanted else None, tournament)
            for act, kind in FORMS[tournament.phase].items()
        }
        if wanted and wanted not in offered:
            messages.error(request, gettext("Nothing was done: the tournament has moved on."))
        elif wanted and (form := offered[wanted]).is_valid():
            try:
                form.carry_out(cast(User, request.user), tournament.code)
                messages.success(request, gettext("It is done, and logged."))
                return redirect(request.path)
            except RefusedError as refusal:
                messages.error(request, str(refusal))
        context = self.admin_site.each_context(request) | {
            "title": tournament.name,
            "tournament": tournament,
            "forms": offered,
            "acts": Act.objects.filter(tournament=tournament).select_related("author", "user"),
        }
        return render(request, "admin/tournament.html", context)
