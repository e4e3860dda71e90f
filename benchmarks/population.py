"""Fills the site in LUDO_DATA_DIR with results. They have no logs, since no list reads one."""

import sys
from dataclasses import asdict
from datetime import timedelta
from random import Random

import django

django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import User  # noqa: E402
from games.engine import PRESETS  # noqa: E402
from games.engine.board import SEATING  # noqa: E402
from games.matches.models import Match, Seat  # noqa: E402
from tests.visitors import PASSWORD  # noqa: E402

MATCHES_PER_PLAYER = 10
SPAN = timedelta(days=60)
REGULARS_SHARE = 0.02  # player0's, whose own history so grows with the site


@transaction.atomic
def populate(count: int) -> None:
    chance, now = Random(1), timezone.now()
    names = (f"player{number}" for number in range(count // MATCHES_PER_PLAYER))
    regular, *others = User.objects.bulk_create(User(username=name) for name in names)
    others[0].set_password(PASSWORD)
    others[0].save()
    matches, seats = [], []
    for number in range(1, count + 1):
        players = chance.sample(others, chance.choice([2, 2, 2, 3, 4, 4]))
        if chance.random() < REGULARS_SHARE:
            players[chance.randrange(len(players))] = regular
        preset, ended_at = chance.choice(list(PRESETS)), now - SPAN * (1 - number / count)
        match = Match(
            pk=number,
            host=players[0],
            options=asdict(PRESETS[preset]),
            preset=preset,
            seat_count=len(players),
            visibility="private" if chance.random() < 0.4 else "public",
            stakes="rated",
            status="finished",
            started_at=ended_at,
            ended_at=ended_at,
            settled_as=number,
        )
        matches.append(match)
        for place, (user, color) in enumerate(zip(players, SEATING[len(players)], strict=True), 1):
            seats.append(Seat(match=match, user=user, color=color, place=place))
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(seats)


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    populate(int(sys.argv[1]))
    call_command("rebuild_ratings")
