"""Playing positions out to their end, to learn what they are worth without trusting a network."""

from typing import Any

import numpy as np

from games.engine.movement import FACES
from tools.training import arena
from tools.training.players import Player, choose, every_face


def roll_out(positions: Any, players: Any, chance: np.random.Generator) -> Any:
    """For each position and color: 1 for a win or else 0, less the luck of the dice on the way.

    A roll's luck is the network's chance after the face that came, less the mean of all six. Its
    mean is zero however wrong the network is, so taking it out removes noise and adds no bias.
    `players` says who has each color in each position.
    """
    results = np.zeros(players.shape)
    live = np.arange(len(positions))
    while True:
        ended = positions[:, arena.ENDED] == 1
        results[live[ended]] += arena.winners(positions[ended])
        live, positions = live[~ended], positions[~ended]
        if not len(live):
            return results
        on_turn = players[live, positions[:, arena.TURN]]
        after, chances = every_face(positions, on_turn)
        rows, faces = np.arange(len(live)), chance.integers(len(FACES), size=len(live))
        results[live] -= chances[rows, faces] - chances.mean(axis=1)
        moved = after[rows, faces]
        if (far := on_turn == Player.LOOKAHEAD).any():
            moved[far] = choose(positions[far], faces[far] + 1, on_turn[far])
        positions = moved
