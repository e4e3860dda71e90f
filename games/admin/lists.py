"""What several of admin's lists have in common."""

from django.contrib import admin
from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _


def names(path: str = "") -> list[str]:
    """The fields by which a search finds a user."""
    return [f"{path}username", f"{path}display_name", f"{path}name_key"]


class Moderated:
    """For a user, a match or a message, on which a case can be opened without a report."""

    @admin.display(description=_("moderation"))
    def moderate(self, row: Model) -> str:
        url = reverse("admin:moderation_act_add", query={str(row._meta.model_name): row.pk})
        return format_html('<a href="{}">{}</a>', url, _("Moderate"))
