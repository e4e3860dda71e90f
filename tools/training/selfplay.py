"""Many matches of the network against itself, in step, and what it should have said in them."""

from itertools import combinations

import numpy as np

from games.bots.inputs import SEATS
from games.bots.network import Floats, Network
from games.engine import PRESETS, Color, Rules, start
from games.engine.board import SEATING
from tools.training import arena

# Each table keeps its kind, so these are shares of the rolls. None stands for custom options.
KINDS = [*["official"] * 6, *["traditional"] * 2, *["relaxed"] * 2, *["quick"] * 2, *[None] * 4]
SIZES = (2, 4, 2, 4, 3)
TABLES = len(KINDS) * len(SIZES) * 12
TRACE = 0.8  # the λ of TD(λ)
# A review must also judge the positions that poor moves and resignations lead to.
STRAY_MOVES = 0.02
ODD_SEATINGS = 0.1


class SelfPlay:
    def __init__(self, chance: np.random.Generator) -> None:
        self.chance = chance
        self.matches = 0
        self.positions = np.array([self._opening(table) for table in range(TABLES)], np.int8)

    def play(self, network: Network, rolls: int) -> tuple[Floats, Floats]:
        """Roll so often at each table. Return the inputs, and the chances to learn for each."""
        before, bests, carried = [], [], []
        for _ in range(rolls):
            before.append(self.positions)
            best, goes_on = self._roll(network)
            bests.append(best)
            carried.append(TRACE * goes_on[:, None])
        targets = np.array(bests)
        for roll in reversed(range(rolls - 1)):
            targets[roll] += carried[roll] * (targets[roll + 1] - targets[roll])
        positions = np.concatenate(before)
        colors = (np.arange(SEATS) + positions[:, arena.TURN, None]) % SEATS
        return arena.describe(positions), np.take_along_axis(targets.reshape(-1, SEATS), colors, 1)

    def _roll(self, network: Network) -> tuple[Floats, Floats]:
        """Return the chances after the best move, and whether the table plays on from that."""
        after, tables = arena.outcomes(self.positions, self.chance.integers(1, 7, TABLES))
        chances = network.chances(arena.describe(after), after[:, arena.TURN])
        ended = after[:, arena.ENDED] == 1
        chances[ended] = np.eye(SEATS)[after[ended, arena.TURN]]
        own = chances[np.arange(len(after)), self.positions[tables, arena.TURN]]

        counts = np.bincount(tables)
        firsts = counts.cumsum() - counts
        best = np.lexsort((-own, tables))[firsts]
        strays = self.chance.random(TABLES) < STRAY_MOVES
        played = np.where(strays, firsts + self.chance.integers(counts), best)
        self.positions = after[played]
        for table in np.flatnonzero(ended[played]):
            self.positions[table] = self._opening(int(table))
            self.matches += 1
        return chances[best], (played == best) & ~ended[played]

    def _opening(self, table: int) -> list[int]:
        kind, size = KINDS[table % len(KINDS)], SIZES[table // len(KINDS) % len(SIZES)]
        colors = SEATING[size]
        if self.chance.random() < ODD_SEATINGS:
            seatings = list(combinations(Color, size))
            colors = seatings[self.chance.integers(len(seatings))]
        return arena.pack(start(PRESETS[kind] if kind else custom_rules(self.chance), colors))


def custom_rules(chance: np.random.Generator) -> Rules:
    flips = [bool(flip) for flip in chance.integers(2, size=5)]
    return Rules(
        capture_bonus=flips[0],
        home_bonus=flips[1],
        blockades=flips[2],
        safe_starts=flips[3],
        shared_stars=flips[4],
        pawns_out=int(chance.integers(5)),
        pawns_to_win=int(chance.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 4])),  # short ones roll less
    )
