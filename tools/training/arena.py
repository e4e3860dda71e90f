"""The rules again, compiled, for self-play. tests/bots/test_training.py holds them to the engine.

A position is one row of small integers, with the columns named here.
"""

from typing import Any

import numpy as np
from numba import njit

from games.bots import inputs
from games.bots.inputs import ARM, OPTIONS, SEATS, STAR_ON_ARM
from games.engine import HOME, YARD, Color, State
from games.engine.board import LAP_END, PAWNS, SQUARES

SEATED = SEATS * PAWNS
TURN = SEATED + SEATS  # the winner's color, once there is one
SIXES = TURN + 1
ENDED = SIXES + 1
RULES = ENDED + 1
CAPTURE_BONUS, HOME_BONUS, BLOCKADES, SAFE_STARTS, SHARED_STARS, GOAL = range(
    RULES, RULES + len(OPTIONS)
)

_describe = njit(inputs.describe)


def pack(state: State) -> list[int]:
    """A state in which a roll is awaited."""
    assert state.turn is not None
    seated = [color in state.colors and color not in state.resigned for color in Color]
    pawns = [state.pawns_of(c) if c in state.colors else (YARD,) * PAWNS for c in Color]
    options = (getattr(state.rules, option) for option in OPTIONS)
    turn = list(Color).index(state.turn)
    return [*(p for own in pawns for p in own), *seated, turn, state.sixes, False, *options]


@njit
def describe(positions: Any) -> Any:
    rows = np.zeros((len(positions), inputs.SIZE), np.float32)
    pawns = np.empty((SEATS, PAWNS), np.int64)
    for number, position in enumerate(positions):
        for pawn in range(SEATED):
            # An insertion sort, since Numba's own is many times slower for so few.
            color, rank = divmod(pawn, PAWNS)
            while rank and pawns[color, rank - 1] < position[pawn]:
                pawns[color, rank], rank = pawns[color, rank - 1], rank - 1
            pawns[color, rank] = position[pawn]
        seated, turn, sixes = position[SEATED:TURN], position[TURN], position[SIXES]
        _describe(rows[number], pawns, seated, turn, sixes, position[RULES:])
    return rows


@njit
def outcomes(positions: Any, dice: Any) -> Any:
    """Every position that each die can lead to, and the number of the one that each came from."""
    found = np.empty((len(positions) * PAWNS, positions.shape[1]), positions.dtype)
    origins = np.empty(len(found), np.int64)
    count = 0
    for number, position in enumerate(positions):
        die, first, own = dice[number], count, position[TURN] * PAWNS
        third_six = die == 6 and position[SIXES] == 2
        for pawn in range(own, own if third_six else own + PAWNS):
            found[count] = position
            if position[pawn] not in position[own:pawn] and _move(found[count], pawn, die):
                count += 1
        if count == first:
            found[count] = position
            _end_roll(found[count], 0 if third_six else die, False)
            count += 1
        origins[first:count] = number
    return found[:count], origins[:count]


@njit
def _move(position: Any, pawn: int, die: int) -> bool:
    """Make the move in place, or say that it is not legal."""
    turn, origin = position[TURN], position[pawn]
    target = 0 if origin == YARD else origin + die
    if target > HOME or (origin == YARD and die != 6):
        return False
    bonus = target == HOME and position[HOME_BONUS] == 1
    for progress in range(origin + 1, min(target, LAP_END) + 1):
        square = (turn * ARM + progress) % SQUARES
        opponents = victim = 0
        for other in range(SEATED):
            on_path = other // PAWNS != turn and 0 <= position[other] <= LAP_END
            if on_path and (other // PAWNS * ARM + position[other]) % SQUARES == square:
                opponents, victim = opponents + 1, other
        lands = progress == target
        if square % ARM == STAR_ON_ARM or (position[SAFE_STARTS] and square % ARM == 0):
            if lands and opponents and not position[SHARED_STARS]:
                return False
        elif opponents > 1 and (lands or position[BLOCKADES]):
            return False
        elif opponents and lands:
            position[victim], bonus = YARD, position[CAPTURE_BONUS] == 1
    position[pawn] = target
    if target == HOME and (position[turn * PAWNS :][:PAWNS] == HOME).sum() >= position[GOAL]:
        position[ENDED] = 1
    else:
        _end_roll(position, die, bonus)
    return True


@njit
def _end_roll(position: Any, die: int, bonus: bool) -> None:
    position[SIXES] = position[SIXES] + 1 if die == 6 else 0
    if die != 6 and not bonus:
        position[TURN] = (position[TURN] + 1) % SEATS
        while not position[SEATED + position[TURN]]:
            position[TURN] = (position[TURN] + 1) % SEATS
