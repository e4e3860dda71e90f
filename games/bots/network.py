"""A small network that gives each seat's chance to win."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots import inputs

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("expert.npz")


class Network(NamedTuple):
    layers: list[Floats]  # each has a row for each of its inputs, and a last one of biases

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> "Network":
        with np.load(path, allow_pickle=False) as stored:
            return cls([layer.astype(np.float32) for layer in stored.values()])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, *(layer.astype(np.float16) for layer in self.layers))

    def activations(self, rows: Floats) -> list[Floats]:
        """The rows, each hidden layer, and the chances by seat, from the roller on."""
        found = [rows]
        for layer in self.layers[:-1]:
            found.append(np.maximum(found[-1] @ layer[:-1] + layer[-1], 0))
        scores = found[-1] @ self.layers[-1][:-1] + self.layers[-1][-1]
        scores[rows[:, inputs.SEATED : inputs.SIXES : inputs.PER_SEAT] == 0] = -np.inf
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return [*found, odds / odds.sum(axis=1, keepdims=True)]

    def chances(self, rows: Floats, turns: NDArray[np.integer]) -> Floats:
        """By color, for rows in which these colors are to roll."""
        seats = (np.arange(inputs.SEATS) - turns[:, None]) % inputs.SEATS
        return self.activations(rows)[-1][np.arange(len(rows))[:, None], seats]
