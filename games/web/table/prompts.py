"""What floats over the table: a question, a wish for a seat, and what has just happened."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.matches import agreement, friendly, handovers
from games.matches.choices import Wish
from games.matches.happenings import What
from games.matches.players import Player
from games.matches.snapshot import Snapshot, Watching
from games.web.board.countdown import milliseconds
from games.web.board.jinja import macros
from games.web.board.regions import Regions
from games.web.table import naming
from games.web.table.viewer import Viewer

NEWS_SHOWN = timedelta(seconds=6)


class Asked(NamedTuple):
    question: str
    asked_at: str
    asker: Player | None  # None if that is the viewer
    must_answer: bool
    awaited: list[Player]  # one for each device
    waits_a_day: bool  # and is then carried without them


class SeatWanted(NamedTuple):
    by: Watching
    seats: list[Player]
    viewer_id: int | None


class News(NamedTuple):
    what: What
    name: str
    former: str  # who had that seat before
    until: int  # in milliseconds
    is_for_viewer: bool  # a nudge
    nudged: str  # who that is for, unless it can only be the viewer


def regions(match: Snapshot, viewer: Viewer) -> Regions:
    draw, is_closing = macros("table/prompts"), match.stops_at is not None
    asked = _asked(match, viewer) if match.question and viewer.hand and not is_closing else None
    wanted = _seat_wanted(match, viewer) if match.spectators and viewer.hand else None
    news = None if asked else _news(match, viewer)
    may_nudge = bool(viewer.hand) and not match.binding and not viewer.role.away_since
    return {
        "asides": (draw.asides, match.code, news, may_nudge, is_closing),
        "prompts": (draw.prompts, match.code, asked, wanted),
    }


def _asked(match: Snapshot, viewer: Viewer) -> Asked:
    assert match.question is not None
    assert match.asked_at is not None
    asker = match.at_seat(match.asked_by)
    return Asked(
        match.question.value,
        match.asked_at.isoformat(),
        None if asker in viewer.hand else asker,
        not all(player.agrees for player in viewer.hand),
        list({player.owner_id: player for player in reversed(agreement.awaited(match))}.values())[
            ::-1
        ],
        agreement.outcome(match).is_carried,
    )


def _seat_wanted(match: Snapshot, viewer: Viewer) -> SeatWanted | None:
    """One at a time, in the order in which they came."""
    asker = next((one for one in match.spectators.values() if one.wish == Wish.ASKING), None)
    if asker is None or viewer.user_id != friendly.acting_host(match):
        return None
    return SeatWanted(asker, handovers.to_give(match, viewer.user_id), viewer.user_id)


def _news(match: Snapshot, viewer: Viewer) -> News | None:
    if not match.happening:
        return None
    what, color, at = match.happening
    is_nudged = what == What.NUDGED and match.on_turn in viewer.hand
    # Whoever has wandered off must still find it there.
    until = at + (timedelta(days=1) if is_nudged else NEWS_SHOWN)
    if until < timezone.now() or (what == What.NUDGED and at < match.ready_at):
        return None
    player = match.at_seat(color)
    name, former = (
        naming.in_a_sentence(one, match.players) if one else ""
        for one in (player, player and player.before)
    )
    is_plain = what != What.NUDGED or (is_nudged and viewer.role.name == "acting")
    on_turn = None if is_plain else match.on_turn
    nudged = naming.in_a_sentence(on_turn, match.players) if on_turn else ""
    return News(what, name, former, milliseconds(until), is_nudged, nudged)
