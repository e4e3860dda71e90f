"""Small networks that give each seat's chance to win: in duels, crowds, teams, and on six arms."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from games.bots import inputs
from games.bots.inputs import Layout
from games.engine.board import FOUR_ARMS

# For the whole process. On sums this small, more threads only wait for each other, which on a
# busy machine costs five times the work. And the order of the sums would depend on their number.
threadpool_limits(1)

Floats = NDArray[np.float32]

# One network for duels and crowds won four points fewer of its 1v1 matches by Traditional rules.
NAMES = ("duel", "crowd", "teams", "six")
WEIGHTS = {name: Path(__file__).with_name(f"{name}.npz") for name in NAMES}
FOUR = inputs.layout_of(FOUR_ARMS)


def _seated(layout: Layout, rows: Floats) -> Floats:
    return rows[:, inputs.SEATED : layout.first_sixes : layout.per_seat]


def _has_teams(layout: Layout, rows: Floats) -> Floats:
    return rows[:, layout.first_switch + inputs.TEAMS]


class Network(NamedTuple):
    layers: list[Floats]  # each has a row for each of its inputs, and a last one of biases

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path, allow_pickle=False) as stored:
            return cls([layer.astype(np.float32) for layer in stored.values()])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, *(layer.astype(np.float16) for layer in self.layers))

    def activations(self, layout: Layout, rows: Floats) -> list[Floats]:
        """The rows, each hidden layer, and the chances by seat, from the roller on."""
        found = [rows]
        for layer in self.layers[:-1]:
            found.append(np.maximum(found[-1] @ layer[:-1] + layer[-1], 0))
        scores = found[-1] @ self.layers[-1][:-1] + self.layers[-1][-1]
        scores[_seated(layout, rows) == 0] = -np.inf
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return [*found, odds / odds.sum(axis=1, keepdims=True)]

    def chances(self, layout: Layout, rows: Floats, turns: NDArray[np.integer]) -> Floats:
        """By color, for rows in which these colors are to roll. Partners both get their team's."""
        seats = (np.arange(layout.seats) - turns[:, None]) % layout.seats
        by_color: Floats = self.activations(layout, rows)[-1][np.arange(len(rows))[:, None], seats]
        by_color += np.roll(by_color, 2, axis=1) * _has_teams(layout, rows)[:, None]
        return by_color


_shipped = cache(Network.load)


def chances(layout: Layout, rows: Floats, turns: NDArray[np.integer]) -> Floats:
    """`Network.chances`, by whichever of the shipped networks fits each row."""
    if layout != FOUR:
        return _shipped(WEIGHTS["six"]).chances(layout, rows, turns)
    found = np.empty((len(rows), layout.seats), np.float32)
    duel, teams = _seated(layout, rows).sum(axis=1) <= 2, _has_teams(layout, rows) == 1
    for name, fits in (("duel", duel), ("crowd", ~duel & ~teams), ("teams", teams)):
        if fits.any():
            found[fits] = _shipped(WEIGHTS[name]).chances(layout, rows[fits], turns[fits])
    return found
