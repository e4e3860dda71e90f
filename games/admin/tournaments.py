"""A tournament's page is where a moderator changes it, removes a player, or cancels it."""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.desks import FormsDesk
from games.admin.forms import ActForm, RewordForm, TakingForm
from games.flows import oversee
from games.tournaments import entrants
from games.tournaments.forms import TermsForm, name_field, scope_field
from games.tournaments.models import Phase, Tournament


class Rename(RewordForm):
    name = name_field()

    def carry_out(self, judge: User, code: str) -> None:
        given = self.cleaned_data
        oversee.edit(judge, code, given["reason"], self.words(), given["names"])


class Remove(ActForm):
    title = _("Remove a player")
    entrant: Any = forms.ModelChoiceField(None, label=_("Player"))
    field_order = ["entrant"]

    def __init__(self, data: Any, tournament: Tournament) -> None:
        super().__init__(data, tournament)
        cast(Any, self.fields["entrant"]).queryset = entrants.still_in(tournament)

    def carry_out(self, judge: User, code: str) -> None:
        oversee.remove(judge, code, self.cleaned_data["reason"], self.cleaned_data["entrant"].user)


class Cancel(ActForm):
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


FORMS: dict[str, dict[str, type[ActForm | Rename | Edit]]] = {
    Phase.UPCOMING: {"remove": Remove, "cancel": Cancel, "edit": Edit},
    Phase.RUNNING: {"remove": Remove, "cancel": Cancel, "rename": Rename},
    Phase.FINISHED: {"cancel": Cancel, "rename": Rename},
    Phase.CANCELLED: {"rename": Rename},
}


@admin.register(Tournament)
class TournamentAdmin(FormsDesk):
    list_display = ["name", "phase", "organiser", "visibility", "created_at"]
    list_filter = ["phase", "format", "visibility"]
    list_select_related = ["organiser"]
    search_fields = ["name", "code", "organiser__username"]
    search_help_text = _("Search by name, code or organiser.")

    def offered(self, request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
        if (wanted := request.POST.get("act")) and wanted not in FORMS[tournament.phase]:
            messages.error(request, gettext("Nothing was done: the tournament has moved on."))
        return FORMS[tournament.phase]
