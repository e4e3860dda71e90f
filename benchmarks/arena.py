"""How long an arena's players wait, and what its seating and its big screen cost.

The real tables, runner and database play it, on a clock that is moved on, so it takes minutes.
"""

import os
import sys
import time
from collections import Counter
from datetime import timedelta
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import django

_folder = TemporaryDirectory()
os.environ |= {"LUDO_DATA_DIR": _folder.name, "DJANGO_SETTINGS_MODULE": "ludoproject.settings"}
django.setup()

from django.utils import timezone  # noqa: E402

from accounts.models import User  # noqa: E402
from games.bots import pick_greedily  # noqa: E402
from games.lobby import presence  # noqa: E402
from games.matches import length, play, snapshot  # noqa: E402
from games.matches.actions import Action  # noqa: E402
from games.matches.choices import Actor, Kind  # noqa: E402
from games.matches.models import Match  # noqa: E402
from games.runner import duties  # noqa: E402
from games.tournaments import entrants, organising, progress, screens  # noqa: E402
from games.tournaments.models import MAX_IN_AN_ARENA, Tournament  # noqa: E402
from games.web.screens import presenter  # noqa: E402
from games.web.table.sequel import Sequel  # noqa: E402
from games.web.table.topic import Table  # noqa: E402
from runtime import database  # noqa: E402

TERMS = {"name": "Class", "format": "arena", "seat_count": 4, "preset": "quick", "rated": False}
TERMS |= {"clock": "standard", "visibility": "private"}
STEP = timedelta(seconds=length.PERSON_SECONDS)
LATE, LEAVING = 5, 3
TARGET_SHARE, TARGET_LATE_SECONDS = 0.1, 60


class Clock:
    def __init__(self) -> None:
        self.now = timezone.now()


def one_roll(code: str, here: set[int]) -> None:
    """With its move. One who has left does nothing, and the clock sees to them."""
    for kind in (Kind.ROLL, Kind.MOVE):
        match = snapshot.load(code)
        state, player = match.log.state, match.on_turn
        if player and player.user_id in here and bool(state.die) == (kind == Kind.MOVE):
            pawn = pick_greedily(state, Random()) if state.die else None
            play.submit(match, player, Actor.PLAYER, Action(kind, pawn=pawn))


def hold(clock: Clock, count: int, minutes: int) -> None:
    users = User.objects.bulk_create(User(username=f"p{count}x{n}") for n in range(count))
    organiser = User.objects.create_user(f"teacher{count}")
    code = organising.create(organiser.pk, TERMS | {"minutes": minutes}, plays=False).code
    steps, chance = int(timedelta(minutes=minutes) / STEP), Random(1)
    comes = {user.pk: chance.randrange(steps // 2) * (n < LATE) for n, user in enumerate(users)}
    leaves = {user.pk: chance.randrange(steps // 2, steps) for user in users[-LEAVING:]}
    with progress.changing(code) as event:
        organising.start(event)
    key, spent, looks = screens.of(event).key, Counter[str](), []
    views: dict[str, Any] = {}
    for step in range(2 * steps):
        clock.now += STEP
        here = {pk for pk, at in comes.items() if at <= step < leaves.get(pk, 2 * steps)}
        for pk in (pk for pk, at in comes.items() if at == step):
            entrants.join(code, pk)
        until = clock.now + STEP
        presence.pages = {str(pk): presence.Page(pk, code=code, shows_until=until) for pk in here}
        presence.record()
        began = time.perf_counter()
        progress.attend(code)
        looks.append(time.perf_counter() - began)
        if (event := Tournament.objects.get(code=code)).ended_at:
            break
        live = Match.objects.open().filter(tournament_code=code).order_by("pk")
        codes, playing = list(live.values_list("code", flat=True)), set[int | None]()
        for table in codes:
            playing.update(player.user_id for player in snapshot.load(table).people)
            one_roll(table, here)
        duties.attend_to_all(clock.now)
        spent.update(present=len(here), waiting=len(here - playing))
        time_a_screen(key, codes, views, spent)
    assert event.ended_at
    assert event.ends_at
    share, late = spent["waiting"] / spent["present"], (event.ended_at - event.ends_at).seconds
    met = "met" if share < TARGET_SHARE and late <= TARGET_LATE_SECONDS else "MISSED"
    print(f"{count} players, {minutes} minutes, {event.fixtures.count()} matches")
    print(f"  waiting {share:.1%} of the time, and over {late} s after its time: {met}")
    print(f"  a look at it: {1000 * median(looks):.0f} ms, and {1000 * max(looks):.0f} at most")
    print(f"  drawing its screen ÷ its tables for spectators: {spent['tv'] / spent['seen']:.1f}")


def time_a_screen(key: str, codes: list[str], views: dict[str, Any], spent: Counter[str]) -> None:
    """Once for each roll, which is about how often a screen looks and a table is pushed."""
    began = time.process_time_ns()
    if show := presenter.read(key):
        presenter.regions(show)
    spent["tv"] += (between := time.process_time_ns()) - began
    for code in codes:
        views[code] = Table(snapshot.load(code), {}, Sequel()).push("en", None, views.get(code))[1]
    spent["seen"] += time.process_time_ns() - between


def main() -> None:
    database.migrate()
    clock = Clock()
    with patch("django.utils.timezone.now", lambda: clock.now):
        hold(clock, 30, 40)
        hold(clock, MAX_IN_AN_ARENA, int(sys.argv[1]) if sys.argv[1:] else 15)


if __name__ == "__main__":
    main()
