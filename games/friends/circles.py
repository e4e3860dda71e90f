"""The people whom a user is likeliest to want to play: friends, and recent opponents."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.friends.models import Friendship
from games.matches.models import Seat
from runtime.sql import among

RECENT = timedelta(days=30)
OPPONENTS_KEPT = 12


class Circle(NamedTuple):
    friends: list[User]
    opponents: list[User]  # the latest first, without the friends
    others: Sequence[User] = ()  # whom the caller has added, without those above
    mark: object = None


def of(user_ids: Collection[int], also: Mapping[int, set[int]] | None = None) -> dict[int, Circle]:
    """In three queries for any number of users. Blocks are left to the caller."""
    friends, met = defaultdict(list), defaultdict[int, dict[int, None]](dict)
    accepted = Friendship.objects.filter(user__in=among(user_ids), accepted=True)
    for user_id, friend_id in accepted.values_list("user", "friend"):
        friends[user_id].append(friend_id)
    shared = Seat.objects.filter(
        user__in=among(user_ids),
        match__started_at__isnull=False,
        match__ended_at__gt=timezone.now() - RECENT,
    ).annotate(other=F("match__seats__user"))
    for user_id, other_id in shared.order_by("-match").values_list("user", "other"):
        is_new = other_id and other_id != user_id and other_id not in friends[user_id]
        if is_new and len(met[user_id]) < OPPONENTS_KEPT:
            met[user_id][other_id] = None
    others = {pk: ids.difference(friends[pk], met[pk]) for pk, ids in (also or {}).items()}
    wanted = {pk for ids in [*friends.values(), *met.values(), *others.values()] for pk in ids}
    users = User.objects.filter(pk__in=among(wanted), is_active=True).in_bulk() if wanted else {}
    return {
        user_id: Circle(
            sorted(
                (users[pk] for pk in friends[user_id] if pk in users),
                key=lambda friend: friend.plain_name.casefold(),
            ),
            [users[pk] for pk in met[user_id] if pk in users],
            [users[pk] for pk in sorted(others.get(user_id, ())) if pk in users],
        )
        for user_id in user_ids
    }
