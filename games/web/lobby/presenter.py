"""The pushed regions of the home page."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts import names
from accounts.models import User
from games.friends import approach, circles
from games.friends.circles import Circle
from games.lobby.overview import NAMES_LISTED, Listed, Overview
from games.matches import snapshot
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.people import sight
from games.tournaments.models import Tournament
from games.web.board import listing, shapes
from games.web.live.per_language import per_language
from games.web.lobby import queue

NEAR_LISTED = 12


@dataclass
class Lobby:
    """What is the same for everyone. A region is drawn once for all who see it alike."""

    overview: Overview
    _drawn: dict[object, SafeString] = field(default_factory=dict)

    def regions(self, user_id: int, apart: set[int], near: Sequence["Near"] = ()) -> list[str]:
        """Makes no query. A block keeps `apart` from this user, and `near` are shown above."""
        read, unseen = self.overview, apart | {user_id}
        elsewhere = unseen | {one.user.pk for one in near}
        online = tuple(one for one in read.online if one[0] not in elsewhere)
        return [_online(online, read.unlisted), self._listings(self._seated & unseen)]

    def queues(self, apart: set[int]) -> queue.Names:
        return queue.names(self.overview.queues, apart)

    @cached_property
    def _seated(self) -> frozenset[int | None]:
        listed = [*self.overview.tables, *self.overview.in_play]
        return frozenset(seat.user_id for match in listed for seat in match.seats.all())

    def _listings(self, unseen: frozenset[int | None]) -> SafeString:
        def rows(matches: list[Match]) -> list[SafeString]:
            of_others = (m for m in matches if unseen.isdisjoint(s.user_id for s in m.seats.all()))
            return list(map(self._row, of_others))

        if (key := (get_language(), unseen)) not in self._drawn:
            context = {"tables": rows(self.overview.tables), "in_play": rows(self.overview.in_play)}
            self._drawn[key] = render_to_string("lobby/listings.html", context)
        return self._drawn[key]

    def _row(self, match: Match) -> SafeString:
        if (key := (get_language(), match.pk)) not in self._drawn:
            [row] = listing.rows([match], None)
            self._drawn[key] = render_to_string("board/match_row.html", {"row": row})
        return self._drawn[key]


@per_language(2 * NAMES_LISTED)
def _online(listed: tuple[Listed, ...], unlisted: int) -> SafeString:
    players = [_player(*one) for one in listed]
    context = {"players": players, "unlisted": unlisted}
    return render_to_string("lobby/online.html", context)


@per_language(256)
def _player(user_id: int, handle: str, name: str, avatar: str) -> SafeString:
    player = User(pk=user_id, username=handle, display_name=name, avatar=avatar)
    return render_to_string("lobby/player.html", {"player": player})


class Near(NamedTuple):
    user: User
    is_online: bool


def read_circles(user_ids: Collection[int]) -> dict[int, Circle]:
    """With the name-only accounts that each has met, since the list for everyone has none."""
    return circles.of(user_ids, also=sight.met_by(user_ids))


def nearest(circle: Circle, overview: Overview, apart: set[int]) -> list[Near]:
    """Whom a tap can challenge. Those who are online come first, then friends before the rest."""
    met = [*circle.opponents, *(one for one in circle.others if one.pk in overview.online_ids)]
    people = [*circle.friends, *(one for one in met if approach.is_open(one, to_a_friend=False))]
    near = [
        Near(user, user.pk in overview.online_ids)
        for user in people
        if user.pk not in apart and user.pk not in overview.barred_ids
    ]
    here = [one for one in near if one.is_online][:NAMES_LISTED]
    return here + [one for one in near if not one.is_online][: max(NEAR_LISTED - len(here), 0)]


def render_near(near: list[Near]) -> SafeString:
    alike = names.with_look_alikes([one.user.plain_name for one in near])
    return render_to_string("lobby/near.html", {"near": near, "alike": alike})


class OpenMatch(NamedTuple):
    row: listing.Row
    color: str  # the user's own, by which the board is turned
    others: list[str]
    board: SafeString

    @classmethod
    def of(cls, row: listing.Row, match: Snapshot, user_id: int) -> "OpenMatch":
        me = match.player(user_id)
        board = shapes.draw(match.log.state).svg()
        others = [player.name for player in match.players if player != me]
        return cls(row, me.color or "" if me else "", others, board)


class Own(NamedTuple):
    """One user's open matches and tournaments."""

    matches: list[tuple[listing.Row, Snapshot]]
    tournaments: list[Tournament]
    user_id: int
    mark: object = None

    @classmethod
    def of(cls, user_id: int) -> "Own":
        rows = listing.rows(Match.objects.open_for(user_id).with_players(), user_id)
        rows.sort(key=lambda row: (row.seconds_to_forfeit is None, not row.wants_me))
        seen = snapshot.load_all({row.match.code: row.match.revision for row in rows})
        matches = [(row, seen[row.match.code]) for row in rows if row.match.code in seen]
        tournaments = Tournament.objects.open().entered_by(user_id).with_summary().order_by("pk")
        return cls(matches, list(tournaments), user_id)

    def render(self) -> SafeString:
        rows = [OpenMatch.of(row, match, self.user_id) for row, match in self.matches]
        six_arms = any(match.rules.six_arms for _row, match in self.matches)
        context = {"rows": rows, "tournaments": self.tournaments, "six_arms": six_arms}
        return render_to_string("lobby/own.html", context)
