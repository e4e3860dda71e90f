"""The expert's estimate of every step of a match.

As a program it reads a record and prints the estimates, so that a server can run it apart.
"""

import json
import os
import sys
from collections.abc import Sequence
from operator import itemgetter
from statistics import fmean
from typing import NamedTuple

from games.bots import expert
from games.engine import Move, Record, Roll, State, apply, load_record, start
from games.engine.movement import FACES

DIGITS = 4


class Estimate(NamedTuple):
    """The numbers go by the record's colors. Reviews are stored in this form."""

    chances: Sequence[float]  # after the event, with a die in hand played as well as it can be
    # A roll's is against the mean of the six faces, a move's against the best move, and a
    # resignation's against playing on.
    effect: Sequence[float]
    options: Sequence[tuple[int, float]]  # if a move was a choice: the mover's chance by pawn


def analyse(record: Record) -> list[Estimate]:
    """One estimate for the opening, and one for each event."""
    states = [start(record.rules, record.colors, record.setup)]
    for event in record.events:
        states.append(apply(states[-1], event).state)
    steps = list(zip(states, record.events, states[1:], strict=False))
    faces = {
        before: [apply(before, Roll(event.color, die)).state for die in FACES]
        for before, event, _ in steps
        if isinstance(event, Roll)
    }
    outlook = _outlooks({*states, *(state for six in faces.values() for state in six)})

    estimates = [Estimate(outlook[states[0]], [0.0] * len(record.colors), [])]
    for before, event, after in steps:
        expected, options = outlook[before], []
        if isinstance(event, Roll):
            by_color = zip(*(outlook[state] for state in faces[before]), strict=True)
            expected = [fmean(six) for six in by_color]
        elif isinstance(event, Move) and len(moves := expert.options(before)) > 1:
            seat = record.colors.index(event.color)
            options = [(pawn, outlook[state][seat]) for pawn, state in moves.items()]
        effect = [
            round(is_ - was, DIGITS) for is_, was in zip(outlook[after], expected, strict=True)
        ]
        estimates.append(Estimate(outlook[after], effect, options))
    return estimates


def _outlooks(states: set[State]) -> dict[State, list[float]]:
    """The chances in these states of one match, and in those that their moves lead to."""
    moves = {state: list(expert.options(state).values()) for state in states if state.die}
    settled = list(states.difference(moves).union(*moves.values()))
    colors = settled[0].colors
    seated = expert.chances(settled)[:, [expert.INDEX[color] for color in colors]]
    outlook = dict(zip(settled, seated.astype(float).round(DIGITS).tolist(), strict=True))
    for state, options in moves.items():
        assert state.turn is not None
        seat = colors.index(state.turn)
        outlook[state] = max((outlook[option] for option in options), key=itemgetter(seat))
    return outlook


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # live tables come first
    print(json.dumps(analyse(load_record(json.load(sys.stdin))), separators=(",", ":")))
