"""The moderators' log. An entry's page is where it is lifted, or its appeal refused."""

import re
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin import cases
from games.admin.desks import Desk, show
from games.admin.forms import ReviewForm
from games.admin.lists import names
from games.chat.models import Message
from games.flows import judge, sanction
from games.flows.judge import Case
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.moderation.models import MODERATE, Act, ActQuerySet


class AppealFilter(admin.SimpleListFilter):
    title = _("appeal")
    parameter_name = "appeal"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("waiting", _("Waiting for an answer"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Act]) -> QuerySet[Act]:
        return cast(ActQuerySet, queryset).appealed() if self.value() else queryset


@admin.register(Act)
class ActAdmin(Desk):
    list_display = ["kind", "state", "player", "author", "at", "reason"]
    list_filter = [AppealFilter, "kind"]
    list_select_related = ["user", "author", "sanction", "lifted_by"]
    search_fields = [*names("user__"), "user_name", "author__username", "match__code", "reason"]
    search_help_text = _("Search by name, match code or reason.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Act]:
        return Act.objects.for_judge(cast(User, request.user))

    @admin.display(description=_("player"), ordering="user__username")
    def player(self, act: Act) -> str | None:
        return act.user.full_name if act.user else None

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """A case without a report: `?user=`, `?match=` or `?message=`, each by its key."""
        if not request.user.has_perm(MODERATE):
            raise PermissionDenied
        name, pk = next(iter(request.GET.dict().items()), ("", ""))
        readable = self.admin_site.get_model_admin(Message).get_queryset(request)
        rows: Any = {"user": User.objects, "match": Match.objects, "message": readable}.get(name)
        if rows is None or not re.fullmatch("[0-9]{1,18}", str(pk)):
            raise Http404
        match get_object_or_404(rows, pk=pk):
            case User() as user:
                found = Case(user)
            case Message() as said:
                found = Case(said.author, said.match, said)
            case table:
                found = Case(match=table)
        what = found.user.full_name if found.user else found.match
        title = gettext("Moderate %(what)s") % {"what": what}
        return cases.page(request, found, title)

    def page(self, request: HttpRequest, act: Act) -> HttpResponse:
        form = ReviewForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                if done := _review(cast(User, request.user), act, form, "refuse" in request.POST):
                    messages.success(request, done)
                else:
                    messages.warning(request, gettext("Nothing changed: that was done already."))
                return redirect(request.path)
            except RefusedError as refusal:
                form.add_error(None, str(refusal))
        losses = act.sanction and sanction.forced_losses(act.sanction).with_players()
        return show(request, "act", title=str(act), act=act, form=form, losses=losses)


def _review(moderator: User, act: Act, form: ReviewForm, refuse: bool) -> str:
    """Say what was done, if anything."""
    reason, losses_stand = form.cleaned_data["reason"], form.cleaned_data["losses_stand"]
    if refuse:
        is_refused = judge.refuse_appeal(moderator, act.pk, reason)
        return gettext("The appeal is refused.") if is_refused else ""
    acts = judge.lift(moderator, act.pk, reason, losses_stand=losses_stand)
    return cases.summary(acts) if acts else ""
