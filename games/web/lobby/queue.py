"""The queues, as the lobby lists them and as a player who waits in one sees them."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.core import signing
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.lobby import duration
from games.lobby.pairing import Pool
from games.matches.models import Match
from games.web.board import rulebook
from games.web.live.per_language import per_language

Names = tuple[tuple[Pool, tuple[str, ...]], ...]


class Queue(NamedTuple):
    pool: Pool
    title: str
    minutes: int
    waiting: tuple[str, ...]


def describe(pool: Pool, waiting: tuple[str, ...] = ()) -> Queue:
    names = {"rules": rulebook.name(pool.rules), "players": pool.lineup.label}
    minutes = duration.minutes(pool.rules, pool.seat_count)
    return Queue(pool, _("%(rules)s, %(players)s") % names, minutes, waiting)


def place_now(user_id: int) -> str:
    """What a queue's page hands to each of its sockets, so that reconnecting costs no place."""
    return signing.dumps(timezone.now().isoformat(), salt=f"queue {user_id}")


def waiting_since(user_id: int, place: str) -> datetime | None:
    try:
        return datetime.fromisoformat(signing.loads(place, salt=f"queue {user_id}"))
    except signing.BadSignature:
        return None


def names(queues: Mapping[Pool, Mapping[int, str]], apart: set[int]) -> Names:
    """Of those in each queue whom no block keeps from the viewer."""
    return tuple(
        (pool, tuple(name for user_id, name in waiting.items() if user_id not in apart))
        for pool, waiting in queues.items()
    )


def fullest(queues: Names) -> Pool | None:
    """Of those in which somebody waits, the one that is nearest to a start."""
    missing = {pool: pool.seat_count - len(held) for pool, held in queues if held}
    return min(missing, key=missing.__getitem__, default=None)


@per_language(64)
def _card(pool: Pool, waiting: tuple[str, ...]) -> SafeString:
    return render_to_string("lobby/queue.html", {"queue": describe(pool, waiting)})


@per_language(16)
def render_waiting(queues: Names) -> SafeString:
    """For the home page's way to the queues."""
    waiting = [name for _pool, held in queues for name in held]
    return render_to_string("lobby/waiting.html", {"waiting": waiting})


@per_language(16)
def render_busy(queues: Names) -> SafeString:
    cards = [_card(pool, held) for pool, held in queues if held]
    return render_to_string("lobby/queue/busy.html", {"cards": cards})


@per_language(64)
def render(pool: Pool, queues: Names, warned: bool, offer_computer: bool) -> SafeString:
    others = dict(queues)
    waiting = others.pop(pool)
    context = {
        "queue": describe(pool, waiting),
        "missing": max(pool.seat_count - len(waiting), 0),
        "elsewhere": [_card(other, held) for other, held in others.items() if held],
        "warned": warned,
        "offer_computer": offer_computer,
    }
    return render_to_string("lobby/queue/waiting.html", context)


def render_paired(match: Match) -> SafeString:
    return render_to_string("lobby/queue/paired.html", {"match": match})


def render_out(pool: Pool, why: str, *, is_barred: bool) -> SafeString:
    context = {"pool": pool, "why": why, "is_barred": is_barred}
    return render_to_string("lobby/queue/out.html", context)
