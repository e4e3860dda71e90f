"""Who may approach whom: with a challenge, a rematch, or an invitation to a table or a club.

Pages ask here before they offer one. Blocks and sanctions are left to `admission`, whose refusal
gives neither away.
"""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.friends import friendships
from games.friends.friendships import Standing
from games.matches.errors import RefusedError


def is_open(other: User, *, to_a_friend: bool) -> bool:
    return to_a_friend or not other.friends_only


def open_to_all(users: QuerySet[User]) -> QuerySet[User]:
    return users.filter(friends_only=False)


def is_open_to(user_id: int, other: User) -> bool:
    is_friend = friendships.standing(user_id, other.pk) == Standing.FRIENDS
    return other.pk == user_id or is_open(other, to_a_friend=is_friend)


def require_open(user_id: int, other: User) -> None:
    if not is_open_to(user_id, other):
        only = _("%(name)s takes challenges and invitations from friends only.")
        raise RefusedError(only % {"name": other.name})
