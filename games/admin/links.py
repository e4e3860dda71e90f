from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _


def moderate_link(**target: int) -> str:
    url = reverse("admin:moderation_act_add", query=target)
    return format_html('<a href="{}">{}</a>', url, _("Moderate"))
