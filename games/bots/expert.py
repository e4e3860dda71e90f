"""The strongest bot: it plays the move that leaves its own chance to win highest."""

from collections.abc import Sequence
from operator import attrgetter
from random import Random

import numpy as np

from games.bots import inputs, network
from games.bots.network import Floats
from games.engine import Color, Move, State, apply, places

INDEX = {color: index for index, color in enumerate(Color)}

_options = attrgetter(*inputs.OPTIONS)


def pick_expertly(state: State, chance: Random) -> int:
    assert state.turn is not None
    moves = options(state)
    if len(moves) == 1:
        return state.movable[0]
    own = chances(list(moves.values()))[:, INDEX[state.turn]]
    return list(moves)[own.argmax()]


def options(state: State) -> dict[int, State]:
    """What each move would lead to. A stack counts once, by its lowest number."""
    assert state.turn is not None
    own = state.pawns_of(state.turn)
    distinct = (pawn for pawn in state.movable if own.index(own[pawn]) == pawn)
    return {pawn: apply(state, Move(state.turn, pawn)).state for pawn in distinct}


def chances(states: Sequence[State]) -> Floats:
    """Each color's chance to win, by `INDEX`, in states that await a roll or have ended."""
    rows = np.zeros((len(states), inputs.SIZE), np.float32)
    turns = [INDEX[state.turn or state.colors[0]] for state in states]
    for row, state, turn in zip(rows, states, turns, strict=True):
        pawns = dict(zip(state.colors, state.pawns, strict=True))
        seated = [color in pawns and color not in state.resigned for color in INDEX]
        by_color = [sorted(pawns.get(color, ()), reverse=True) for color in INDEX]
        # Python writes to a memoryview faster than to an array.
        inputs.describe(row.data, by_color, seated, turn, state.sixes, _options(state.rules))
    found = network.chances(rows, np.array(turns))
    for row, state in zip(found, states, strict=True):
        if final := places(state):
            row[:] = [final.get(color) == 1 for color in INDEX]
    return found
