"""Accounts. Moderators may look, and only a superuser may change one."""

from typing import Any, cast

from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.encoding import force_bytes
from django.utils.html import format_html
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction, User
from games.admin import moving
from games.admin.desks import show
from games.admin.forms import ReasonForm
from games.admin.lists import Moderated, names
from games.moderation import log
from games.moderation.models import Act
from runtime.network import shareable


class SanctionFilter(admin.SimpleListFilter):
    title = _("sanction in force")
    parameter_name = "sanction"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Sanction.Kind.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        standing = Sanction.objects.in_force().filter(user=OuterRef("pk"), kind=self.value())
        return queryset.filter(Exists(standing)) if self.value() else queryset


@admin.register(User)
class UserAdmin(Moderated, auth.UserAdmin):
    list_display = ["username", "display_name", "moderate", "is_staff", "date_joined", "seen_at"]
    list_filter = [SanctionFilter, "name_only", "is_active", "is_staff"]
    filter_horizontal = []  # screen readers cannot name all of that widget
    ordering = ["-pk"]
    actions = [moving.issue_links]
    public_fields = [
        "username",
        "display_name",
        "name_only",
        "moderate",
        "date_joined",
        "seen_at",
        "closed_at",
    ]

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        if not self.has_change_permission(request, obj):
            return [(None, {"fields": self.public_fields})]
        return [
            (None, {"fields": ["recovery", *self.public_fields, "email", "password"]}),
            (_("Permissions"), {"fields": ["is_active", "groups", "is_superuser"]}),
            (_("Single permissions"), {"fields": ["user_permissions"], "classes": ["collapse"]}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # A name is changed under "Moderate", which logs it and tells the player and their tables.
        # An address counts only once its owner has confirmed it.
        return [*self.public_fields, "email", "recovery"] if obj else []

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [*names(), "email"] if request.user.is_superuser else names()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any column, by which an address could be guessed letter by letter."""
        return lookup in ("sanction", "is_active__exact", "is_staff__exact", "name_only__exact")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser and not (obj and obj.closed_at)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        # Staff are those with a right, so that a group is all there is to give or take away.
        rights = (
            Q(is_superuser=True)
            | Q(groups__permissions__isnull=False)
            | Q(user_permissions__isnull=False)
        )
        user = User.objects.filter(pk=form.instance.pk)
        user.update(is_staff=user.filter(rights).exists())

    @admin.display(description=_("lost phone or password"))
    def recovery(self, user: User) -> str:
        url = reverse("admin:accounts_user_recovery", args=[user.pk])
        return format_html('<a href="{}">{}</a>', url, _("Issue a recovery link"))

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.issue_recovery_link)
        return [
            path("<int:pk>/recovery/", view, name="accounts_user_recovery"),
            *super().get_urls(),
        ]

    def issue_recovery_link(self, request: HttpRequest, pk: int) -> HttpResponse:
        user = get_object_or_404(User, pk=pk)
        if not self.has_change_permission(request, user):
            raise PermissionDenied
        form, link = ReasonForm(request.POST or None), None
        if form.is_valid():
            log.record(
                cast(User, request.user), Act.Kind.RECOVER, form.cleaned_data["reason"], user=user
            )
            key = [urlsafe_base64_encode(force_bytes(pk)), default_token_generator.make_token(user)]
            link = shareable(request, reverse("recover", args=key))
        title = _("A recovery link for %(name)s") % {"name": user.full_name}
        return show(request, "recovery", title=title, form=form, link=link)
