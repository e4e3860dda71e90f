from typing import cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.access import ReadOnly
from games.admin.links import moderate_link
from games.chat import rooms
from games.chat.models import Message
from games.matches.models import Seat


@admin.register(Message)
class MessageAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "moderate", "author", "match", "room", "hidden", "at"]
    list_filter = ["room", "hidden"]
    list_select_related = ["author", "match"]
    search_fields = [
        "text",
        "author__username",
        "author__display_name",
        "author__name_key",
        "match__code",
    ]
    search_help_text = _("Search by text, name or match code.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        own = Seat.objects.filter(user=cast(User, request.user))
        return Message.objects.exclude(rooms.kept_from(own))

    @admin.display(description=_("moderation"))
    def moderate(self, message: Message) -> str:
        return moderate_link(message=message.pk)
