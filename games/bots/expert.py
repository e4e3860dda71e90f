"""The strongest bot: it plays the move that leaves its side's chance to win highest."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from random import Random

import numpy as np

from games.bots import inputs, network
from games.bots.network import Floats
from games.engine import Color, Effect, Move, Roll, State, apply, winners
from games.engine.movement import FACES, distinct_moves
from games.engine.sides import side_of

# Reviews are stored with it. The first judged a move by `chances`, without looking ahead.
VERSION = 2
INDEX = {color: index for index, color in enumerate(Color)}

_options = attrgetter(*inputs.OPTIONS)


def pick_expertly(state: State, chance: Random) -> int:
    return _pick(state, chances_a_roll_ahead)


def pick_at_a_glance(state: State, chance: Random) -> int:
    """Without looking ahead: a little weaker, and ten times as fast."""
    return _pick(state, chances)


def _pick(state: State, judge: Callable[[Sequence[State], int], Floats]) -> int:
    assert state.turn is not None
    moves = options(state)
    if state.locked:
        # Or it could shut a rival in for ever, while its other pawns go round and round.
        moves = {pawn: moves[pawn] for pawn in moves if not _only_laps(state, pawn)} or moves
    if len(moves) == 1:
        return next(iter(moves))
    own = judge(list(moves.values()), len(state.finished))[:, INDEX[state.turn]]
    return list(moves)[own.argmax()]


def _only_laps(state: State, pawn: int) -> bool:
    assert state.turn is not None
    step = apply(state, Move(state.turn, pawn))
    return Effect.LAPPED in step.effects and not step.captured


def options(state: State) -> dict[int, State]:
    """What each move would lead to. A stack counts once, by its lowest number."""
    assert state.turn is not None
    return {pawn: apply(state, Move(state.turn, pawn)).state for pawn in distinct_moves(state)}


def lowest_of_stack(state: State, pawn: int) -> int:
    """The pawn by which `options` knows this one's move."""
    assert state.turn is not None
    own = state.pawns_of(state.moved_by(state.turn))
    return own.index(own[pawn])


def weigh(state: State) -> dict[int, float]:
    """The chance that each of `options` leaves the player on turn."""
    assert state.turn is not None
    moves = options(state)
    found = chances_a_roll_ahead(list(moves.values()), len(state.finished))
    return dict(zip(moves, found[:, INDEX[state.turn]].tolist(), strict=True))


def chances_a_roll_ahead(states: Sequence[State], taken: int = 0) -> Floats:
    """As `chances`, but the mean of `chances_by_face`, which evens out the network's errors."""
    found: Floats = chances_by_face(states, taken).mean(axis=1)
    return found


def chances_by_face(states: Sequence[State], taken: int = 0) -> Floats:
    """For each state and face, the chances once the next roller has played it as well as can be."""
    numbers: dict[State, int] = {}
    # For each state and face, the numbers of the states that its moves lead to.
    reached = [
        [[numbers.setdefault(one, len(numbers)) for one in _after(state, die)] for die in FACES]
        for state in states
    ]
    judged = chances(list(numbers), taken)
    by_color = judged.T.tolist()
    best = [
        [max(moves, key=by_color[INDEX[state.turn or Color.RED]].__getitem__) for moves in faces]
        for state, faces in zip(states, reached, strict=True)
    ]
    found: Floats = judged[best]
    return found


def _after(state: State, die: int) -> list[State]:
    if state.turn is None:
        return [state]
    rolled = apply(state, Roll(state.turn, die)).state
    return list(options(rolled).values()) if rolled.die else [rolled]


def chances(states: Sequence[State], taken: int = 0) -> Floats:
    """Each color's chance to win, by `INDEX`, in states that await a roll or have ended.

    All are on one board. Once `taken` places have gone under `play_on`, to win is to take the next.
    """
    board = states[0].rules.board
    layout = inputs.layout_of(board)
    rows = np.zeros((len(states), layout.size), np.float32)
    turns = [INDEX[state.turn or state.in_play[0]] for state in states]
    for row, state, turn in zip(rows, states, turns, strict=True):
        pawns = dict(zip(state.colors, state.pawns, strict=True))
        by_color = [sorted(pawns.get(color, ()), reverse=True) for color in board.colors]
        counts, chosen = (state.sixes, state.tries), _options(state.rules)
        # Python writes to a memoryview faster than to an array.
        inputs.describe(layout, row.data, by_color, standings(state), turn, counts, chosen)
    found = network.chances(layout, rows, np.array(turns))
    for row, state in zip(found, states, strict=True):
        if takers := _takers(state, taken):
            sharing = {side_of(state.rules, color) for color in takers}  # several, after a stop
            row[:] = [(color in takers) / len(sharing) for color in board.colors]
    return found


def standings(state: State) -> list[int]:
    playing = state.in_play
    return [
        (inputs.LOCKED if color in state.locked else inputs.FREE)
        if color in playing
        else inputs.ABSENT
        for color in state.rules.board.colors
    ]


def _takers(state: State, taken: int) -> Sequence[Color]:
    """Who has the best place after the first `taken`, if that is settled."""
    if not taken:
        return winners(state)
    return state.finished[taken : taken + 1] or (() if state.turn else state.in_play)
