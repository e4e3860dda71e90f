"""What moderators keep of a person who has closed their account, and for how long.

An open report keeps its evidence until it is read. All else goes at once, unless the person is
suspended or banned: they could otherwise erase the grounds for that.
"""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Sanction, User
from games.moderation.models import Act, Exhibit, Report

HELD_AT_MOST = timedelta(days=365)


@transaction.atomic
def forget(user_ids: Iterable[int]) -> None:
    """Erase what may no longer be kept of any of these who have closed their accounts."""
    if not (gone := list(_released().filter(pk__in=user_ids).values_list("pk", flat=True))):
        return
    closed = Report.objects.exclude(closed_at=None)
    Exhibit.objects.filter(report__in=closed, author__in=gone).delete()
    closed.filter(subject__in=gone).update(subject_name="", subject_display_name="", quoted="")
    closed.filter(reporter__in=gone).update(comment="")
    Act.objects.filter(user__in=gone).update(user_name="", quoted="")
    Sanction.objects.filter(user__in=gone).update(
        old_name="", old_display_name="", taken_names=[], appeal="", appealed_at=None
    )


def overdue() -> QuerySet[User, int]:
    """Those whose hold has ended, and whose names the log still has."""
    named = Act.objects.exclude(user_name="").values("user")
    return _released().filter(pk__in=named).values_list("pk", flat=True)


def _released() -> QuerySet[User]:
    return User.objects.exclude(closed_at=None).exclude(
        pk__in=Sanction.objects.barring().values("user"),
        closed_at__gt=timezone.now() - HELD_AT_MOST,
    )
