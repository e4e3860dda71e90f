"""The demo's arena, played through the same steps as a real one."""

from collections.abc import Iterator, Sequence

from django.utils import timezone

from accounts.models import User
from games.flows.settle import settle
from games.matches.models import Match
from games.tournaments import arena, entrants, organising, progress
from games.tournaments.models import Format
from games.upkeep import demo_cup

PLAYERS, MATCHES = 7, 2  # tables of four and three
TERMS = {"name": "Demo Arena", "format": Format.ARENA, "minutes": 40, "seat_count": 4}


def hold(cast: Sequence[User]) -> Iterator[Match]:
    code = organising.create(cast[0].pk, demo_cup.TERMS | TERMS | {"rated": False}, plays=True).code
    for user in cast[1:PLAYERS]:
        entrants.join(code, user.pk)
    with progress.changing(code) as tournament:
        organising.start(tournament)
        tournament.entrants.update(seen_at=timezone.now(), free_at=timezone.now() - arena.TO_MIX)
    tournament.entrants.update(seen_at=None)
    for match in Match.objects.open().filter(tournament_code=code):
        demo_cup.play_on(match.code)
        settle(match.code)
        yield match
    with progress.changing(code) as tournament:
        organising.finish(tournament)
