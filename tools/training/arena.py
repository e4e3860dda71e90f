"""The rules again, compiled, for self-play. tests/bots/test_training.py holds them to the engine.

A position is one row of small integers: each color's pawns, each color's standing, and then the
columns named here, which are counted from its end. All positions of one array are on one board.
"""

from typing import Any

import numpy as np
from numba import njit

from games.bots import expert, inputs
from games.bots.inputs import FREE, LOCKED, OPTIONS, Layout
from games.engine import HOME, YARD, State
from games.engine.board import BEFORE_START, FOUR_ARMS, PAWNS, SIX_ARMS

RULES = -len(OPTIONS)
TEAMS = RULES + inputs.TEAMS
ENDED = RULES - 1
TRIES = ENDED - 1
SIXES = TRIES - 1  # always 0 where they do not matter
TURN = SIXES - 1  # the color that made the winning move, once there is one

_LAYOUTS = {len(board.colors): inputs.layout_of(board) for board in (FOUR_ARMS, SIX_ARMS)}
_fill = njit(inputs.describe)


def layout_of(positions: Any) -> Layout:
    return _LAYOUTS[(positions.shape[-1] + TURN) // (PAWNS + 1)]


def pawns(positions: Any) -> Any:
    """The columns of the pawns."""
    return positions[..., : layout_of(positions).seats * PAWNS]


def pack(state: State) -> list[int]:
    """A state in which a roll is awaited. Under `play_on`, its match ends at the next finish."""
    assert state.turn is not None
    seated = dict(zip(state.colors, state.pawns, strict=True))
    places = (p for color in state.rules.board.colors for p in seated.get(color, (YARD,) * PAWNS))
    options = (getattr(state.rules, option) for option in OPTIONS)
    turn = expert.INDEX[state.turn], state.sixes * state.rules.three_sixes, state.tries
    return [*places, *expert.standings(state), *turn, False, *options]


def winners(positions: Any) -> Any:
    """For each position, whether each color is on the side that has the turn."""
    on_turn = np.eye(layout_of(positions).seats, dtype=bool)[positions[:, TURN]]
    return on_turn | np.roll(on_turn, 2, axis=1) & (positions[:, TEAMS, None] == 1)


def describe(positions: Any) -> Any:
    return describe_on(layout_of(positions), positions)


def outcomes(positions: Any, dice: Any) -> Any:
    """Every position that each die can lead to, and the number of the one that each came from."""
    return _outcomes(layout_of(positions), positions, dice)


@njit
def describe_on(layout: Layout, positions: Any) -> Any:
    rows = np.zeros((len(positions), layout.size), np.float32)
    ranked = np.empty((layout.seats, PAWNS), np.int64)
    for number, position in enumerate(positions):
        for pawn in range(layout.seats * PAWNS):
            # An insertion sort, since Numba's own is many times slower for so few.
            color, rank = divmod(pawn, PAWNS)
            while rank and ranked[color, rank - 1] < position[pawn]:
                ranked[color, rank], rank = ranked[color, rank - 1], rank - 1
            ranked[color, rank] = position[pawn]
        standings, counts = (
            position[layout.seats * PAWNS : TURN],
            (position[SIXES], position[TRIES]),
        )
        _fill(layout, rows[number], ranked, standings, position[TURN], counts, position[RULES:])
    return rows


@njit
def _outcomes(layout: Layout, positions: Any, dice: Any) -> Any:
    found = np.empty((len(positions) * PAWNS, positions.shape[1]), positions.dtype)
    origins = np.empty(len(found), np.int64)
    count = 0
    for number, position in enumerate(positions):
        die, first, own = dice[number], count, position[TURN] * PAWNS
        if position[TEAMS] and _home(position, position[TURN]) == PAWNS:
            own = (position[TURN] + 2) % layout.seats * PAWNS
        third_six = die == 6 and position[SIXES] == 2
        for pawn in range(own, own if third_six else own + PAWNS):
            found[count] = position
            if position[pawn] not in position[own:pawn] and _move(layout, found[count], pawn, die):
                count += 1
        if count == first:
            found[count] = position
            is_try = position[RULES + inputs.THREE_TRIES] == 1 and die != 6
            for progress in position[own : own + PAWNS]:
                is_try = is_try and progress in (YARD, HOME)
            found[count, TRIES] += is_try
            again = is_try and position[TRIES] < 2
            _end_roll(layout.seats, found[count], 0 if third_six else die, again)
            count += 1
        origins[first:count] = number
    return found[:count], origins[:count]


@njit
def _move(layout: Layout, position: Any, pawn: int, die: int) -> bool:
    """Make the move in place, or say that it is not legal."""
    seats, stretch, star, squares, lap_end = layout[:5]
    standings = seats * PAWNS
    rules, color, origin = position[RULES:], pawn // PAWNS, max(position[pawn], -1)
    sides, locked = 2 if position[TEAMS] else seats, position[standings + color] == LOCKED
    entering = position[pawn] == YARD
    if entering and die != 6 and not (die == 1 and rules[inputs.ENTER_ON_ONE]):
        return False
    target = 0 if entering else origin + die
    if target > HOME:
        return False
    home = target == HOME and not locked
    bonus = home and rules[inputs.HOME_BONUS] == 1
    for progress in range(origin + 1, (target if locked else min(target, lap_end)) + 1):
        square = (color * stretch + progress) % squares
        opponents = victim = 0
        for other in range(standings):
            on_path = position[other] != YARD and position[other] <= lap_end
            apart = other // PAWNS * stretch + max(position[other], -1) - square
            there = apart == 0 or abs(apart) == squares  # far quicker than a remainder
            if on_path and there and other // PAWNS % sides != color % sides:
                opponents, victim = opponents + 1, other
        lands = progress == target
        if square % stretch == star or (rules[inputs.SAFE_STARTS] and square % stretch == 0):
            if lands and opponents and not rules[inputs.SHARED_STARS]:
                return False
        elif opponents > 1 and (lands or rules[inputs.BLOCKADES]):
            return False
        elif opponents and lands:
            position[victim], bonus = YARD, rules[inputs.CAPTURE_BONUS] == 1
            position[standings + color] = position[standings + (color + sides) % seats] = FREE
    if locked and target > lap_end:
        target = BEFORE_START if target == lap_end + 1 else target - squares
    position[pawn] = target
    # Without teams, this counts the color's own pawns twice.
    if (
        home
        and _home(position, color) + _home(position, (color + sides) % seats)
        >= 2 * rules[inputs.GOAL]
    ):
        position[ENDED] = 1
    else:
        _end_roll(seats, position, die, bonus)
    return True


@njit
def _home(position: Any, color: int) -> int:
    home = 0
    for pawn in range(color * PAWNS, (color + 1) * PAWNS):
        home += position[pawn] == HOME
    return home


@njit
def _end_roll(seats: int, position: Any, die: int, again: bool) -> None:
    position[SIXES] = (
        position[SIXES] + 1 if die == 6 and position[RULES + inputs.THREE_SIXES] else 0
    )
    if die != 6 and not again:
        position[TRIES] = 0
        position[TURN] = (position[TURN] + 1) % seats
        while not position[seats * PAWNS + position[TURN]]:
            position[TURN] = (position[TURN] + 1) % seats
