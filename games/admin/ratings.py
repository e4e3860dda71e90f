from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin.access import ReadOnly
from games.ratings.models import RatingChange


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["__str__", "match", "pool", "points", "played_at"]
    list_filter = ["pool"]
    list_select_related = ["user", "seat__match"]
    search_fields = ["user__username", "seat__match__code"]
    show_full_result_count = False

    @admin.display(description=_("match"))
    def match(self, change: RatingChange) -> str:
        return change.seat.match.code
