"""The pushed parts of the Friends page."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from games.clubs.models import Club
from games.friends import circles
from games.friends.models import Friendship
from games.lobby import presence
from games.matches.models import Match


class Reader(NamedTuple):
    user_id: int
    after: str  # the code of the match whose result has led here, if any


class Drawn(NamedTuple):
    """On either side of the field for a name, which a push must leave alone."""

    above: SafeString
    below: SafeString


class People(NamedTuple):
    received: list[User]
    friends: list[User]
    online: set[int]
    sent: list[User]
    met: list[User]
    from_a_match: bool
    clubs: list[Club]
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
            list(Club.objects.joined_by(user_id).with_size()),
        )

    def render(self, apart: set[int]) -> Drawn:
        context = self._asdict() | {"met": [one for one in self.met if one.pk not in apart]}
        return Drawn(*(render_to_string(f"friends/{part}.html", context) for part in Drawn._fields))
