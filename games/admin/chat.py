from typing import cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.access import ReadOnly
from games.admin.lists import Moderated, names
from games.chat import rooms
from games.chat.models import Message


@admin.register(Message)
class MessageAdmin(Moderated, ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "moderate", "author", "match", "room", "hidden", "at"]
    list_filter = ["room", "hidden"]
    list_select_related = ["author", "match"]
    search_fields = ["text", *names("author__"), "match__code"]
    search_help_text = _("Search by text, name or match code.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        own = rooms.seats_ever_played_by(cast(User, request.user).pk)
        return Message.objects.exclude(rooms.kept_from(own))
