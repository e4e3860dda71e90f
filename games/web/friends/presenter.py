"""The pushed part of the Friends page."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from games.friends import circles
from games.friends.models import Friendship
from games.lobby import presence
from games.matches.models import Match


class Reader(NamedTuple):
    user_id: int
    after: str  # the code of the match whose result has led here, if any


class People(NamedTuple):
    received: list[User]
    friends: list[User]
    online: set[int]
    sent: list[User]
    met: list[User]
    from_a_match: bool
    mark: object = None

    @classmethod
    def of(cls, reader: Reader) -> "People":
        user_id, after = reader
        circle = circles.of([user_id])[user_id]
        accepted = Friendship.objects.filter(user=user_id, accepted=True).values("friend")
        online = set(presence.online().filter(pk__in=accepted).values_list("pk", flat=True))
        pending = Friendship.objects.filter(accepted=False).order_by("-pk")
        received = [one.user for one in pending.filter(friend=user_id).select_related("user")]
        sent = [one.friend for one in pending.filter(user=user_id).select_related("friend")]
        # That match may be too old to count as recent.
        played = Match.objects.played_by(user_id).filter(code=after)
        there = User.objects.filter(seats__match__in=played, is_active=True).exclude(pk=user_id)
        known = {*circle.friends, *received, *sent}
        met = dict.fromkeys([*(there if after else ()), *circle.opponents])
        return cls(
            received,
            sorted(circle.friends, key=lambda friend: friend.pk not in online),
            online,
            sent,
            [one for one in met if one not in known and one.can_log_in],
            bool(after),
        )

    def render(self, apart: set[int]) -> SafeString:
        context = self._asdict() | {"met": [one for one in self.met if one.pk not in apart]}
        return render_to_string("friends/people.html", context)
