"""What only a superuser sets: the site's name, pages and notice, and who gets in."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Invitation, SiteSettings
from games.admin.access import SuperuserOnly
from games.flows import old_links
from runtime import sockets
from runtime.network import shareable


@admin.register(SiteSettings)
class SiteSettingsAdmin(SuperuserOnly, admin.ModelAdmin):
    fields = ["name", "audience", "sign_up", "name_only", "notice", "contact", "about", "privacy"]
    radio_fields = {"audience": admin.VERTICAL, "sign_up": admin.VERTICAL}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """Without `maxlength`, by which a browser would cut pasted text short without a word."""
        if field := super().formfield_for_dbfield(db_field, request, **kwargs):
            field.widget.attrs.pop("maxlength", None)
        return field

    def formfield_for_choice_field(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        """A form that leaves the audience out leaves it as it is."""
        if db_field.name == "audience":
            kwargs["required"] = False
        else:
            kwargs["help_text"] = _("With “Just my people”, even open sign-up takes a link.")
        return super().formfield_for_choice_field(db_field, request, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """A list of the one row would be a tap for nothing."""
        context = {"show_save_and_continue": False, "title": _("This site"), "subtitle": None}
        return self.change_view(request, "1", extra_context=context)

    def get_object(self, request: HttpRequest, *args: Any) -> SiteSettings:
        return SiteSettings.read()

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.is_private and form.initial["audience"] != obj.audience:
            old_links.end_for_all()
        if obj.notice and "notice" in form.changed_data:
            sockets.after_commit(sockets.EVERYONE, {"type": "notice.posted", "text": obj.notice})

    def response_change(self, request: HttpRequest, obj: SiteSettings) -> HttpResponse:
        """Django's message names the model and then its one row, which are both "this site"."""
        self.message_user(request, _("Your changes are saved."), messages.SUCCESS)
        return self.response_post_save_change(request, obj)


@admin.register(Invitation)
class InvitationAdmin(SuperuserOnly, admin.ModelAdmin):
    search_fields = ["note", "code"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description=_("link to send"))
        def link(invitation: Invitation) -> str:
            query = {"invitation": invitation.code}
            return shareable(request, reverse("account_signup", query=query))

        return ["__str__", link, "uses_left", "expires_at"]
