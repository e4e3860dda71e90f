"""Many matches of the network against itself, in step, and what it should have said in them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots import inputs
from games.bots.inputs import SWITCHES, Layout
from games.bots.network import Floats, Network
from games.engine import PRESETS, Rules, start
from games.engine.board import SEATING
from games.engine.movement import FACES
from tools.training import arena

# Each table keeps its kind, so these are shares of the rolls. None stands for custom options.
KINDS = [
    *["official"] * 3,
    *["traditional"] * 4,
    *["relaxed", "quick"] * 2,
    "master",
    *[None] * 4,
]
SIZES = {
    "duel": (2,),
    "crowd": (4, 4, 4, 4, 3),
    "teams": (4,),
    "six": (6,) * 8 + (5,) * 4 + (4, 3, 2),
}
# What each network has in all its matches, whatever their other rules.
FIXED: dict[str, dict[str, Any]] = {
    "duel": {},
    "crowd": {},
    "teams": {"teams": True},
    "six": {"six_arms": True},
}
TABLES = len(KINDS) * 30
TRACE = 0.85  # the λ of TD(λ)
# A review must also judge the positions that poor moves and resignations lead to.
STRAY_MOVES = 0.08
ODD_SEATINGS = 0.1


def layout_of(name: str) -> Layout:
    return inputs.layout_of(Rules(**FIXED[name]).board)


class Step(NamedTuple):
    """One roll at every table. Chances go by color."""

    positions: NDArray[np.int8]
    expected: Floats  # the mean over the faces, each played as well as it can be
    reached: Floats  # after the face and the move that came
    goes_on: NDArray[np.bool_]  # whether that move was the best, and the match has not ended


class SelfPlay:
    def __init__(self, name: str, chance: np.random.Generator) -> None:
        self.sizes, self.fixed, self.chance = SIZES[name], FIXED[name], chance
        self.seats = layout_of(name).seats
        self.matches = 0
        self.positions = np.array([self._opening(table) for table in range(TABLES)], np.int8)

    def play(self, network: Network, rolls: int) -> tuple[Floats, Floats]:
        """Roll so often at each table. Return the inputs, and the chances to learn for each.

        A target is the mean over the six faces, plus the corrections that later rolls bring. That
        is TD(λ) with the luck of the dice taken out, which would be most of its noise.
        """
        steps = [self._roll(network) for _ in range(rolls)]
        targets = np.array([step.expected for step in steps])
        for roll, step in reversed(list(enumerate(steps[:-1]))):
            targets[roll] += TRACE * step.goes_on[:, None] * (targets[roll + 1] - step.reached)
        positions = np.concatenate([step.positions for step in steps])
        colors = (np.arange(self.seats) + positions[:, arena.TURN, None]) % self.seats
        by_seat = np.take_along_axis(targets.reshape(-1, self.seats).clip(0), colors, axis=1)
        return arena.describe(positions), by_seat / by_seat.sum(axis=1, keepdims=True)

    def _roll(self, network: Network) -> Step:
        before = self.positions
        tried = before.repeat(len(FACES), axis=0)
        after, origins = arena.outcomes(tried, np.tile(FACES, TABLES))
        chances, ended = estimate(network.chances, after), after[:, arena.ENDED] == 1
        own = chances[np.arange(len(after)), tried[origins, arena.TURN]]
        counts = np.bincount(origins)
        firsts = counts.cumsum() - counts
        best = np.lexsort((-own, origins))[firsts]

        rolled = np.arange(TABLES) * len(FACES) + self.chance.integers(len(FACES), size=TABLES)
        strays = self.chance.random(TABLES) < STRAY_MOVES
        played = np.where(
            strays, firsts[rolled] + self.chance.integers(counts[rolled]), best[rolled]
        )
        self.positions = after[played]
        for table in np.flatnonzero(ended[played]):
            self.positions[table] = self._opening(int(table))
            self.matches += 1
        expected = chances[best].reshape(TABLES, len(FACES), self.seats).mean(axis=1)
        return Step(before, expected, chances[played], (played == best[rolled]) & ~ended[played])

    def _opening(self, table: int) -> list[int]:
        kind, size = KINDS[table % len(KINDS)], self.sizes[table // len(KINDS) % len(self.sizes)]
        colors = SEATING[size]
        if self.chance.random() < ODD_SEATINGS:
            seatings = list(combinations(Rules(**self.fixed).board.colors, size))
            colors = seatings[self.chance.integers(len(seatings))]
        rules = PRESETS[kind] if kind else custom_rules(self.chance)
        return arena.pack(start(replace(rules, **self.fixed), colors))


def estimate(judge: Callable[..., Floats], positions: NDArray[np.int8]) -> Floats:
    """Each color's chance, which is certain where the match has ended."""
    chances = judge(arena.layout_of(positions), arena.describe(positions), positions[:, arena.TURN])
    ended = positions[:, arena.ENDED] == 1
    chances[ended] = arena.winners(positions[ended])
    return chances


def custom_rules(chance: np.random.Generator) -> Rules:
    """Any mix for colors that play alone, until the first of them finishes."""
    switches = [name for name in (*SWITCHES, "capture_first") if name != "teams"]
    return Rules(
        **{name: bool(chance.integers(2)) for name in switches},
        pawns_out=int(chance.integers(5)),
        pawns_to_win=int(chance.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 4])),  # short ones roll less
    )
