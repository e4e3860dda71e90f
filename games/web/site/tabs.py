"""The header's tabs: what this player has a use for. The menu has every page."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.clubs.models import Membership
from games.friends.models import Friendship
from games.matches.choices import Visibility
from games.ratings.models import Rating
from games.tournaments.models import Entrant, Tournament
from runtime.sql import Rows, among, prepared

ROOM_FOR = 5  # on a phone


class Tab(NamedTuple):
    label: object
    icon: str  # an SVG path
    url: str


# Labels and icons, by the name of the page.
LOOKS = {
    "home": (_("Play"), "M4 11l8-7 8 7v9h-5v-6H9v6H4z"),
    "club": (_("Club"), "M5 21V4h14l-4 4 4 4H5"),
    "clubs": (_("Clubs"), "M5 21V4h14l-4 4 4 4H5"),
    "friends": (
        _("Friends"),
        "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7m-7 9q0-6 7-6t7 6z"
        "m14-9a3 3 0 0 0 0-6m3 15h3q0-5-4-6",
    ),
    "puzzles": (_("Puzzles"), "M9 17v-2a6 6 0 1 1 6 0v2zm1 4h4"),
    "tournaments": (
        _("Tournaments"),
        "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 5 4 5m10-5h4q0 5-4 5m-5 4v5m-4 0h8",
    ),
    "rankings": (_("Rankings"), "M3 20v-7h6V6h6v10h6v4z"),
    "history": (_("Matches"), "M5 4h14v16H5zM10 9l5 3-5 3z"),
}


@prepared
def _uses(user_ids: Collection[int]) -> Rows:
    """A club's code, and whether they have a second club, friends, a tournament, and a rating."""
    user = OuterRef("pk")
    clubs = Membership.objects.filter(
        user=user, state=Membership.State.MEMBER, club__closed_at=None
    ).values("club__code")
    on = Tournament.objects.open().filter(is_evening=False)
    entered = Entrant.objects.filter(tournament=OuterRef("pk"), user=OuterRef(user))
    for_them = Q(visibility=Visibility.PUBLIC) | Q(organiser=user) | Exists(entered)
    return User.objects.filter(pk__in=among(user_ids)).values_list(
        Subquery(clubs[:1]),
        Exists(clubs[1:]),
        Exists(Friendship.objects.filter(Q(user=user) | Q(friend=user))),
        Exists(on.filter(for_them)),
        Exists(Rating.objects.filter(user=user)),
    )


def _tab(page: str, *args: str) -> Tab:
    return Tab(*LOOKS[page], reverse(page, args=args))


def tabs_of(user_id: int | None) -> list[Tab]:
    uses = _uses([user_id]) if user_id else []
    club, has_more_clubs, has_friends, has_tournament, is_rated = uses[0] if uses else [None] * 5
    tabs = [
        _tab("home"),
        club and (_tab("clubs") if has_more_clubs else _tab("club", club)),
        user_id and (has_friends or not club) and _tab("friends"),
        _tab("puzzles"),
        has_tournament and _tab("tournaments"),
        is_rated and _tab("rankings"),
        _tab("history"),
    ]
    return [tab for tab in tabs if tab][:ROOM_FOR]


def for_page(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that only a whole page pays for the query."""
    # A request may have been refused before anyone looked at its login.
    return {"tabs": lambda: tabs_of(request.user.pk if hasattr(request, "user") else None)}
