"""Stores finished four-player matches of 600 rolls or a few more, and prints their codes."""

import sys
from itertools import islice
from random import Random

from django.utils import timezone

from benchmarks.new_matches import start_match  # which sets Django up
from games.bots import BOTS
from games.bots.simulation import simulate
from games.engine import Event, Move, Record, Resign, Roll, Rules, apply, dump_record, start
from games.engine.record import dump_rules
from games.matches.choices import Status
from games.matches.models import Match, MatchEvent


def endless(entries: int) -> Record:
    """Four players who must capture to go home, and never do. In the end three resign."""
    rules, chance = Rules(capture_first=True, pawns_out=4), Random(1)
    state, events = start(rules, rules.board.colors), list[Event]()
    while len(events) < entries - 3 and (color := state.turn):
        rolled = apply(state, roll := Roll(color, chance.randint(1, 6))).state
        moves = [Move(color, pawn) for pawn in rolled.movable]
        if not rolled.die:
            events.append(roll)
            state = rolled
        elif peaceful := [move for move in moves if not apply(rolled, move).captured]:
            events += [roll, move := chance.choice(peaceful)]
            state = apply(rolled, move).state
    return Record(rules, state.colors, (*events, *map(Resign, state.colors[1:])))


def store(record: Record) -> str:
    code, _ = start_match()
    Match.objects.filter(code=code).update(options=dump_rules(record.rules))
    match, now = Match.objects.get(code=code), timezone.now()
    seats = {seat.color: seat for seat in match.seats.all()}
    MatchEvent.objects.bulk_create(
        MatchEvent(
            match=match,
            seq=seq,
            seat=seats[event.pop("color")],
            kind=event.pop("type"),
            at=now,
            **event,
        )
        for seq, event in enumerate(dump_record(record)["events"], 1)
    )
    ended = {"status": Status.FINISHED, "turn": "", "ended_at": now, "due_at": None}
    Match.objects.filter(code=code).update(seq=len(record.events), revision=10_000, **ended)
    return code


if __name__ == "__main__":
    results = simulate([BOTS["greedy"]] * 4, Rules(), 1)
    for result in islice((one for one in results if 600 <= one.rolls < 630), int(sys.argv[1])):
        print(store(result.record))
