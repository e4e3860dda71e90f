"""The two pushed parts of the home page."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine import PRESETS
from games.lobby import duration
from games.lobby.overview import Overview
from games.lobby.pairing import Pool
from games.matches.models import Match
from games.web.presenters import listing, rulebook


class Queue(NamedTuple):
    pool: Pool
    title: str
    minutes: int
    waiting: list[str]


def describe(pool: Pool, waiting: list[str]) -> Queue:
    rules = PRESETS[pool.preset]
    title = _("%(rules)s, 1v1") if pool.seat_count == 2 else _("%(rules)s, 4 players")
    minutes = duration.minutes(rules, pool.seat_count)
    return Queue(pool, title % {"rules": rulebook.name(rules)}, minutes, waiting)


def render(overview: Overview, user_id: int) -> SafeString:
    """Makes no query."""

    def of_others(matches: list[Match]) -> list[listing.Row]:
        rows = listing.rows(matches, user_id)
        return [row for row in rows if all(seat.user_id != user_id for seat in row.seats)]

    context = {
        "queues": [describe(pool, waiting) for pool, waiting in overview.queues.items()],
        "tables": of_others(overview.tables),
        "in_play": of_others(overview.in_play),
        "online": [name for other_id, name in overview.online if other_id != user_id],
        "unlisted": overview.online_count - len(overview.online),
    }
    return render_to_string("lobby/lobby.html", context)


def render_own(user_id: int) -> SafeString:
    rows = listing.rows(Match.objects.open_for(user_id).with_players(), user_id)
    return render_to_string("lobby/own.html", {"rows": rows})
