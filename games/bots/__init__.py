"""Computer players. Each picks a pawn from a state in which a move is awaited."""

from collections.abc import Callable
from random import Random

from games.engine import State

Bot = Callable[[State, Random], int]


def pick_at_random(state: State, chance: Random) -> int:
    # Twice as fast as `choice`, which shows in a simulation.
    return state.movable[int(chance.random() * len(state.movable))]


BOTS: dict[str, Bot] = {"random": pick_at_random}
