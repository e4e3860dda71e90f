"""The shipped networks, compiled. Nine inputs in ten are zero, and this skips them."""

from functools import cache
from typing import Any

import numpy as np
from numba import njit

from games.bots import inputs
from games.bots.inputs import Layout
from games.bots.network import FOUR, WEIGHTS, Network
from games.engine.board import PAWNS
from tools.training import arena

CHUNK = 128  # positions whose inputs fit in the processor's cache


@cache
def _layers(layout: Layout) -> list[Any]:
    """Each layer of this board's networks for two colors, for more, and for teams."""
    names = ("duel", "crowd", "teams") if layout == FOUR else ("six", "six")
    networks = [Network.load(WEIGHTS[name]).layers for name in names]
    return [np.stack(layers) for layers in zip(*networks, strict=True)]


def chances(positions: Any) -> Any:
    """Each color's chance, which is certain where the match has ended."""
    layout = arena.layout_of(positions)
    found = _chances(layout, positions, *_layers(layout))
    ended = positions[:, arena.ENDED] == 1
    found[ended] = arena.winners(positions[ended])
    return found


@njit
def _chances(layout: Layout, positions: Any, first: Any, second: Any, last: Any) -> Any:
    seats, standings = layout.seats, layout.seats * PAWNS
    found = np.zeros((len(positions), seats), np.float32)
    wide, narrow = np.empty_like(first[0, 0]), np.empty_like(second[0, 0])
    scores, active = np.empty_like(last[0, 0]), np.empty(layout.size, np.int32)
    for number, position in enumerate(positions):
        if number % CHUNK == 0:
            rows = arena.describe_on(layout, positions[number : number + CHUNK])
        teams, seated = position[arena.TEAMS], 0
        for color in range(seats):
            seated += position[standings + color] != inputs.ABSENT
        network = 2 if teams else 0 if seated <= 2 else 1
        _feed(rows[number % CHUNK], first[network], wide, active)
        np.maximum(wide, 0, wide)
        _feed(wide, second[network], narrow, active)
        np.maximum(narrow, 0, narrow)
        _feed(narrow, last[network], scores, active)
        total = 0.0
        for seat in range(seats):
            color = (position[arena.TURN] + seat) % seats
            if position[standings + color] != inputs.ABSENT:
                odds = np.exp(np.float64(scores[seat]))
                found[number, color] += odds
                found[number, (color + 2) % seats] += odds * teams
                total += odds
        for color in range(seats):
            found[number, color] /= total
    return found


@njit(fastmath=True)
def _feed(values: Any, layer: Any, sums: Any, active: Any) -> None:
    count = 0
    for index in range(len(values)):
        active[count] = index
        count += values[index] != 0
    biases = layer[len(values)]
    for unit in range(len(sums)):
        sums[unit] = biases[unit]
    for index in active[:count]:
        value, weights = values[index], layer[index]
        for unit in range(len(sums)):
            sums[unit] += value * weights[unit]
