"""Gradient descent on the cross-entropy, with Adam."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from games.bots.inputs import Layout
from games.bots.network import Floats, Network
from tools.training.selfplay import SelfPlay, layout_of

HIDDEN = (128, 48)
ROLLS_PER_ROUND = 32
PASSES = 4  # over each round, since playing it costs many times as much
BATCH = 256
FIRST_RATE = 0.001  # it falls evenly to zero


def train(
    name: str, seed: int, rounds: int, network: Network | None = None
) -> Iterator[tuple[Network, int]]:
    """After each round, yield the network and the number of matches that it has played."""
    chance = np.random.default_rng(seed)
    layout = layout_of(name)
    widths = (layout.size, *HIDDEN, layout.seats)
    network = network or Network([_first_layer(chance, *shape) for shape in pairwise(widths)])
    tables, adam = SelfPlay(name, chance), Adam(network.layers)
    for done in range(rounds):
        rows, targets = tables.play(network, ROLLS_PER_ROUND)
        order = np.concatenate([chance.permutation(len(rows)) for _ in range(PASSES)])
        for batch in order.reshape(-1, BATCH):
            slopes = gradients(network, layout, rows[batch], targets[batch])
            adam.step(slopes, FIRST_RATE * (1 - done / rounds))
        yield network, tables.matches


def _first_layer(chance: np.random.Generator, width_in: int, width_out: int) -> Floats:
    return chance.normal(0, width_in**-0.5, (width_in + 1, width_out)).astype(np.float32)


def gradients(network: Network, layout: Layout, rows: Floats, targets: Floats) -> list[Floats]:
    *below, chances = network.activations(layout, rows)
    error = (chances - targets) / len(rows)
    found: list[Floats] = []
    for layer, fed in zip(network.layers[::-1], below[::-1], strict=True):
        found.insert(0, np.vstack([fed.T @ error, error.sum(axis=0)]))
        if fed is not rows:
            error = error @ layer[:-1].T * (fed > 0)
    return found


class Adam:
    def __init__(self, layers: list[Floats]) -> None:
        self.steps = 0
        self.moments = [(layer, np.zeros_like(layer), np.zeros_like(layer)) for layer in layers]

    def step(self, slopes: list[Floats], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for (layer, mean, square), slope in zip(self.moments, slopes, strict=True):
            # Or an unused weight's moments would decay into denormals, which are very slow.
            slope += 1e-15
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-8)
