"""The demo's tournament, played through the same steps as a real one."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from random import Random

from accounts.models import User
from games.bots import pick_greedily
from games.flows.settle import settle
from games.matches import play, snapshot
from games.matches.actions import Action
from games.matches.choices import Actor, Clock, Kind, Preset, Visibility
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.tournaments import entrants, organising, progress
from games.tournaments.models import Format, Slot
from runtime.database import with_rests

PLAYERS = 7  # so that it has a bye
MATCHES = PLAYERS - 1
TERMS = {
    "name": "Demo Cup",
    "format": Format.KNOCKOUT,
    "seat_count": 2,
    "preset": Preset.QUICK,
    "clock": Clock.STANDARD,
    "visibility": Visibility.PUBLIC,
    "rated": True,
}


def hold(cast: Sequence[User]) -> Iterator[Match]:
    code = organising.create(cast[0].pk, TERMS, plays=True).code
    for user in cast[1:PLAYERS]:
        entrants.join(code, user.pk)
    with progress.changing(code) as tournament:
        organising.start(tournament)
    calling = Slot.objects.filter(fixture__tournament=tournament, fixture__decided=False)
    while slot := calling.filter(arrived=False).order_by("pk").first():
        entrants.arrive(code, slot.entrant.user_id)
        for match in Match.objects.open().filter(tournament_code=code):
            play_on(match.code)
            settle(match.code)
            progress.attend(code)
            yield match


def play_on(code: str, until: Callable[[Snapshot], object] = lambda match: False) -> None:
    for match in with_rests(map(snapshot.load, repeat(code))):
        if not (player := match.on_turn) or until(match):
            return
        state = match.log.state
        if state.die:
            action = Action(Kind.MOVE, pawn=pick_greedily(state, Random()))
        else:
            action = Action(Kind.ROLL, player_seed=secrets.token_hex(16))
        play.submit(
            match, player, Actor.AUTO if len(match.log.choices) == 1 else Actor.PLAYER, action
        )
