from itertools import islice

from django.utils import timezone

from games.bots import BOTS
from games.bots.analysis import analyse
from games.bots.simulation import simulate
from games.engine import Color, Rules, places, replay
from games.flows.settle import settle
from games.matches import records
from games.reviews.models import Review
from tests.matches.playing import change, write_log

RULES = Rules(pawns_out=4, pawns_to_win=2)


def finish(match):
    """Give a 1v1 match under `RULES` a log of random moves, among which are many mistakes."""
    [result] = islice(simulate([BOTS["random"]] * 2, RULES, 3), 1)
    seats = write_log(match, result.record.events[:-1])
    last = result.record.events[-1]
    match.events.create(
        seq=len(result.record.events),
        seat=seats[last.color],
        kind="move",
        pawn=last.pawn,
        at=timezone.now(),
    )
    for color, place in places(replay(result.record)).items():
        change(match, seats[Color(color)], place=place)
    change(
        match, seq=len(result.record.events), status="finished", turn="", ended_at=timezone.now()
    )
    settle(match.code)
    match.refresh_from_db()
    return match


def store_review(match, **columns):
    """Without a process of its own, and without assessing the match."""
    estimates = list(analyse(records.read(match)[0]))
    return Review.objects.create(match=match, estimates=estimates, **columns)
