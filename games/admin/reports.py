from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin import cases
from games.admin.desks import Desk, show
from games.admin.lists import names
from games.flows.judge import Case
from games.moderation import farming
from games.moderation.models import Report


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("open", _("Open")), ("closed", _("Closed"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if not self.value():
            return queryset
        return queryset.filter(closed_at__isnull=self.value() == "open")


@admin.register(Report)
class ReportAdmin(Desk):
    list_display = ["__str__", "outcome", "subject", "kind", "reporter", "filed_at"]
    list_filter = [StateFilter, "kind", "upheld"]
    list_select_related = ["subject", "reporter"]
    search_fields = [*names("subject__"), "reporter__username", "match__code", "comment"]
    search_help_text = _("Search by name, match code or comment.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.for_judge(cast(User, request.user))

    def page(self, request: HttpRequest, report: Report) -> HttpResponse:
        title = f"{report}: {report.get_kind_display()}"
        return cases.page(request, Case.of(report), title)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.pairs)
        return [path("pairs/", view, name="moderation_pairs"), *super().get_urls()]

    def pairs(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {
            "title": _("Rating farming"),
            "winners": farming.early_winners(request.GET.get("q", "")),
            "pairs": farming.pairs(request.GET.get("q", "")),
            "days": farming.SPAN.days,
            "short": farming.SHORT,
            "least": farming.MIN_MATCHES,
        }
        return show(request, "farming", **context)
