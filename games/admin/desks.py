"""Admin's lists whose rows open a page for a moderator, in place of Django's form."""

from collections.abc import Mapping
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.admin.access import ForModerators, ReadOnly
from games.matches.errors import RefusedError
from games.moderation.models import Act


def show(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, f"admin/{template}.html", admin.site.each_context(request) | context)


class Desk(ReadOnly, admin.ModelAdmin):
    def page(self, request: HttpRequest, row: Any, /) -> HttpResponse:
        raise NotImplementedError

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if not (row := self.get_object(request, object_id)):
            raise Http404
        return self.page(request, row)


class FormsDesk(ForModerators, Desk):
    """For a club or a tournament: a form for each act, and the acts so far."""

    def offered(self, request: HttpRequest, row: Any, /) -> Mapping[str, Any]:
        """The classes of the forms, by act. Each has a `carry_out`."""
        raise NotImplementedError

    def page(self, request: HttpRequest, row: Any) -> HttpResponse:
        if request.method != "POST":
            return self._page(request, row)
        # Locked, so that no other edit can come between a form's check and its act.
        with transaction.atomic():
            locked = self.model.objects.select_for_update(no_key=True).get(pk=row.pk)
            return self._page(request, locked)

    def _page(self, request: HttpRequest, row: Any) -> HttpResponse:
        wanted, name = request.POST.get("act", ""), str(self.opts.model_name)
        forms = {
            act: kind(request.POST if act == wanted else None, row)
            for act, kind in self.offered(request, row).items()
        }
        if wanted in forms and forms[wanted].is_valid():
            try:
                forms[wanted].carry_out(request.user, row.code)
                messages.success(request, _("It is done, and logged."))
                return redirect(request.path)
            except RefusedError as refusal:
                messages.error(request, str(refusal))
        acts = Act.objects.filter(**{name: row}).select_related("author", "user")
        return show(request, name, title=row.name, forms=forms, acts=acts, **{name: row})
