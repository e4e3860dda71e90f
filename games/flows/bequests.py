"""What a closing account leaves to others: its clubs, and the tournaments that it has planned."""

from collections.abc import Mapping
from contextlib import suppress

from django.db.models import QuerySet

from games.clubs import owning
from games.clubs.models import Club, Membership
from games.flows import clubs
from games.matches.errors import RefusedError
from games.tournaments.models import Phase, Tournament

# By a club's code: who is to own it, or None if it is to close.
Will = Mapping[str, int | None]


def owned(user_id: int) -> QuerySet[Club]:
    return Club.objects.live().filter(owner=user_id).order_by("pk")


def planned(user_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(organiser=user_id, phase=Phase.UPCOMING).order_by("pk")


def carry_out(user_id: int, will: Will) -> None:
    """Failing a choice that still holds, a club goes to its earliest member who can own it."""
    for code in owned(user_id).values_list("code", flat=True):
        with suppress(RefusedError), owning.own(code, user_id) as club:  # or it has gone meanwhile
            heirs, chosen = owning.heirs(club), will.get(code)
            if not heirs or (code in will and chosen is None):
                clubs.close(club)
            else:
                owning.hand_over(club, chosen if chosen in heirs else heirs[0])
    for code in planned(user_id).exclude(club=None).values_list("club__code", flat=True):
        with suppress(RefusedError):  # it has closed
            clubs.leave(code, user_id)  # which gives their tournaments to its owner
    Membership.objects.filter(user=user_id).delete()
