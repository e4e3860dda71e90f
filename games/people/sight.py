"""Who may see this player. Every list, profile and look-up by name asks here.

A name-only account is often a child who followed one link, so it is shown only to people whom it
has met. A table, a club or a tournament shows its own players to whoever may open it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from accounts.models import Block, User
from games.chat.models import Listener
from games.clubs.models import Membership
from games.friends.models import Friendship
from games.matches.models import FormerHolder, Seat
from games.tournaments.models import Entrant
from runtime.sql import among

Viewer = User | AnonymousUser

# From a match to those who have a seat, had one, or were let in to watch.
_AT_A_TABLE = ("seats__user", "seats__former_holders__user", "listeners__user")


def public(users: QuerySet[User]) -> QuerySet[User]:
    """Those whom anyone may see."""
    return users.filter(name_only=False)


def seen_by(viewer: Viewer, users: Iterable[User]) -> list[User]:
    """Those of them whom the viewer may see, in the same order. A moderator sees all."""
    users = list(users)
    hidden = {user.pk for user in users if user.name_only and user != viewer}
    if hidden and isinstance(viewer, User):
        hidden = set() if viewer.has_admin_rights else hidden - met_by([viewer.pk])[viewer.pk]
    return [user for user in users if user.pk not in hidden]


def find(viewer: Viewer, username: str) -> User | None:
    """One who may not be seen is answered for as one who does not exist."""
    return next(iter(seen_by(viewer, User.objects.named(username))), None)


def met_by(user_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """The name-only accounts that each of these users has met, in one query."""
    # Each way of meeting: rows, their path to the one who sees, and their path to the one seen.
    member = Membership.State.MEMBER
    fellow = Q(state=member, club__memberships__state=member)
    ways = [
        *((Seat, Q(invited=False), f"match__{one}", "user") for one in _AT_A_TABLE),
        *((FormerHolder, Q(), f"seat__match__{one}", "user") for one in _AT_A_TABLE),
        *((Listener, Q(), f"match__{one}", "user") for one in _AT_A_TABLE),
        (Friendship, Q(), "user", "friend"),
        (Friendship, Q(), "friend", "user"),
        (Membership, fellow, "club__memberships__user", "user"),
        (Membership, Q(), "club__owner", "user"),  # who can invite a removed member back
        (Entrant, Q(), "tournament__entrants__user", "user"),
        (Entrant, Q(), "tournament__organiser", "user"),
        (Block, Q(), "blocker", "blocked"),  # or a block could not be undone
    ]
    first, *others = (
        model._default_manager.filter(
            condition, **{f"{seer}__in": among(user_ids), f"{seen}__name_only": True}
        )
        .order_by()
        .values_list(seer, seen)
        for model, condition, seer, seen in ways
    )
    met = defaultdict(set)
    for user_id, other_id in first.union(*others):
        if other_id != user_id:
            met[user_id].add(other_id)
    return met
