"""What solving races exactly would add to the expert's wins, in Official 1v1.

A race here has all eight pawns past `FIRST`, where no two colors can meet again. Each is solved,
and the chance that the expert's choices give up in them is added up over its self-play.
"""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numba import njit

from benchmarks.expert import openings
from games.engine import HOME, Rules
from games.engine.board import PAWNS
from tools.training import arena
from tools.training.players import Player, choose

FIRST = 40
MATCHES = 2000
# One color's pawns, sorted. Whatever a move leads to comes earlier, so the first is all home.
HANDS = sorted(combinations_with_replacement(range(FIRST, HOME + 1), PAWNS), key=sum, reverse=True)
NUMBER = {hand: number for number, hand in enumerate(HANDS)}


def moves() -> Any:
    """For each hand, face and pawn, the hand that it leads to, or -1."""
    found = np.full((len(HANDS), 6, PAWNS), -1, np.int32)
    for number, face, pawn in np.ndindex(found.shape):
        hand = list(HANDS[number])
        hand[pawn] += face + 1
        found[number, face, pawn] = NUMBER.get(tuple(sorted(hand)), -1)
    return found


@njit
def solve(moves: Any) -> Any:
    """The roller's chance, by the sixes so far, the roller's hand and the other's."""
    chance = np.zeros((3, len(moves), len(moves)), np.float32)
    chance[:, 0, 1:] = 1
    # A chance is `sure`, plus `passing` times what is left of the other's if nothing moves.
    sure, passing = np.zeros((2, 4)), np.ones((2, 4))
    for one in range(1, len(moves)):
        for other in range(1, one + 1):
            for side, (own, rival) in enumerate(((one, other), (other, one))):
                moved = stuck = 0.0
                for face in range(5):
                    best = -1.0
                    for hand in moves[own, face]:
                        if hand >= 0:
                            best = max(best, 1 - chance[0, rival, hand])
                    moved, stuck = moved + max(best, 0), stuck + (best < 0)
                for sixes in (2, 1, 0):
                    six, six_passing = sure[side, sixes + 1], passing[side, sixes + 1]
                    for hand in moves[own, 5]:
                        if hand >= 0 and sixes < 2:
                            so_far = 0 if six_passing else six
                            six, six_passing = max(so_far, chance[sixes + 1, hand, rival]), 0
                    sure[side, sixes] = (moved + six) / 6
                    passing[side, sixes] = (stuck + six_passing) / 6
            for side, (own, rival) in enumerate(((one, other), (other, one))):
                mine, theirs = passing[side, 0], passing[1 - side, 0]
                back = (sure[1 - side, 0] + theirs * (1 - sure[side, 0] - mine)) / (
                    1 - mine * theirs
                )
                for sixes in range(3):
                    chance[sixes, own, rival] = sure[side, sixes] + passing[side, sixes] * (
                        1 - back
                    )
    return chance


def worth(solved: Any, position: Any, color: int) -> float:
    turn, pawns = position[arena.TURN], arena.pawns(position).reshape(-1, PAWNS).tolist()
    own, rival = (NUMBER[tuple(sorted(pawns[one]))] for one in (turn, turn ^ 2))
    chance = float(solved[position[arena.SIXES], own, rival])
    return chance if turn == color else 1 - chance


def main() -> None:
    solved, chance, live = solve(moves()), np.random.default_rng(1), np.arange(MATCHES)
    positions, _ = openings(Rules(), 2, MATCHES)
    lost, choices = np.zeros(MATCHES), 0
    while len(live):
        dice = chance.integers(1, 7, len(live))
        seated = arena.pawns(positions).reshape(-1, 4, PAWNS)[:, ::2]
        races = (seated >= FIRST).all(axis=(1, 2))
        moved = choose(positions, dice, np.where(races, Player.LOOKAHEAD, Player.NETWORK))
        for race in np.flatnonzero(races):
            options, _ = arena.outcomes(positions[race, None], dice[race, None])
            color = positions[race, arena.TURN]
            best = max(worth(solved, option, color) for option in options)
            lost[live[race]] += 100 * (best - worth(solved, moved[race], color)) / 2
            choices += len(options) > 1
        goes_on = moved[:, arena.ENDED] == 0
        live, positions = live[goes_on], moved[goes_on]
    print(
        f"In {choices} choices of {MATCHES} matches, a player gave up "
        f"{lost.mean():.3f} ±{1.96 * lost.std() / MATCHES**0.5:.3f} percentage points a match."
    )


if __name__ == "__main__":
    main()
