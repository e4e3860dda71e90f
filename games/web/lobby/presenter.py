"""The two pushed parts of the home page."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.models import User
from games.friends import approach, circles
from games.friends.circles import Circle
from games.lobby.overview import NAMES_LISTED, Overview
from games.matches import snapshot
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.people import sight
from games.tournaments.models import Tournament
from games.web.board import listing, shapes
from games.web.live.per_language import joined, per_language
from games.web.lobby import queue

NEAR_LISTED = 12


@dataclass
class Lobby:
    """What is the same for everyone. Each row is drawn once, and a viewer's lobby picks rows."""

    overview: Overview
    _drawn: dict[object, SafeString] = field(default_factory=dict)

    def render(self, user_id: int, apart: set[int], near: Sequence["Near"] = ()) -> SafeString:
        """Makes no query. A block keeps `apart` from this user, and `near` are shown above."""
        unseen = frozenset(self._listed & (apart | {user_id}))
        above = frozenset(self._listed.intersection(one.user.pk for one in near))
        has_company = any(one.is_online for one in near)
        key = (get_language(), unseen, above, has_company, user_id in unseen and user_id)
        if key not in self._drawn:
            self._drawn[key] = self._without(unseen, above, apart, has_company)
        return self._drawn[key]

    @cached_property
    def _listed(self) -> set[int | None]:
        read = self.overview
        return {
            *(user_id for user_id, *_rest in read.online),
            *(user_id for waiting in read.queues.values() for user_id in waiting),
            *(
                seat.user_id
                for match in [*read.tables, *read.in_play]
                for seat in match.seats.all()
            ),
        }

    def _without(
        self,
        unseen: frozenset[int | None],
        above: frozenset[int | None],
        apart: set[int],
        has_company: bool,
    ) -> SafeString:
        read = self.overview

        def rows(matches: list[Match]) -> SafeString:
            of_others = (m for m in matches if unseen.isdisjoint(s.user_id for s in m.seats.all()))
            return joined(map(self._row, of_others))

        context = {
            "queues": joined(queue.card(*one) for one in queue.names(read.queues, apart)),
            "tables": rows(read.tables),
            "in_play": rows(read.in_play),
            "online": joined(_online(*one) for one in read.online if one[0] not in unseen | above),
            "has_company": has_company,
            "unlisted": read.unlisted,
        }
        return render_to_string("lobby/lobby.html", context)

    def _row(self, match: Match) -> SafeString:
        if (key := (get_language(), match.pk)) not in self._drawn:
            [row] = listing.rows([match], None)
            self._drawn[key] = render_to_string("board/match_row.html", {"row": row})
        return self._drawn[key]


@per_language(256)
def _online(user_id: int, handle: str, name: str, avatar: str) -> SafeString:
    player = User(pk=user_id, username=handle, display_name=name, avatar=avatar)
    return render_to_string("lobby/online.html", {"player": player})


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
    return render_to_string("lobby/near.html", {"near": near})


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
        return render_to_string("lobby/own.html", {"rows": rows, "tournaments": self.tournaments})
