"""The bots again, for many positions at once. tests/bots/test_training.py holds them to ours."""

from enum import IntEnum
from typing import Any

import numpy as np

from games.engine import HOME, YARD
from games.engine.movement import FACES
from tools.training import arena
from tools.training.judge import chances


class Player(IntEnum):
    GREEDY = 0
    NETWORK = 1  # scores the position after its move
    LOOKAHEAD = 2  # scores it by every roll that can follow


def chances_a_roll_ahead(positions: Any) -> Any:
    found = arena.winners(positions).astype(np.float32)
    live = positions[:, arena.ENDED] == 0
    _, by_face = every_face(positions[live], np.full(live.sum(), Player.NETWORK))
    found[live] = by_face.mean(axis=1)
    return found


def every_face(positions: Any, players: Any) -> tuple[Any, Any]:
    """For each position and face: where the player would move to, and the chances there."""
    faces = len(FACES)
    tried, askers = positions.repeat(faces, axis=0), players.repeat(faces)
    after, origins = arena.outcomes(tried, np.tile(FACES, len(positions)))
    scores, only_laps = _greed(tried[origins], after)
    judged = (askers != Player.GREEDY)[origins]
    judged[best_of(scores, origins)] = True
    seats = arena.layout_of(positions).seats
    found = np.zeros((len(after), seats), np.float32)
    found[judged] = chances(after[judged])
    own = found[np.arange(len(after)), tried[origins, arena.TURN]] - 2 * only_laps
    best = best_of(np.where(askers[origins] == Player.GREEDY, scores, own), origins)
    return after[best].reshape(-1, faces, after.shape[1]), found[best].reshape(-1, faces, seats)


def choose(positions: Any, dice: Any, players: Any) -> Any:
    """The positions after each die is played."""
    after, origins = arena.outcomes(positions, dice)
    scores, only_laps = _greed(positions[origins], after)
    has_choice, turns = np.bincount(origins)[origins] > 1, positions[origins, arena.TURN]
    for player, judge in ((Player.NETWORK, chances), (Player.LOOKAHEAD, chances_a_roll_ahead)):
        if (asked := has_choice & (players[origins] == player)).any():
            own = judge(after[asked])[np.arange(asked.sum()), turns[asked]]
            scores[asked] = own - 2 * only_laps[asked]
    return after[best_of(scores, origins)]


def best_of(scores: Any, origins: Any) -> Any:
    """For each origin, the number of its first outcome with the highest score."""
    firsts = np.flatnonzero(np.diff(origins, prepend=-1))
    tops = np.flatnonzero(scores == np.maximum.reduceat(scores, firsts)[origins])
    return tops[np.diff(origins[tops], prepend=-1) > 0]


def _greed(before: Any, after: Any) -> tuple[Any, Any]:
    """How much `greedy` wants each move, and whether it only sends a pawn round again."""
    old, new = (arena.pawns(rows).astype(np.int16) for rows in (before, after))
    outcome, pawn = np.nonzero(old != new)
    was, now = old[outcome, pawn], new[outcome, pawn]
    captures = np.bincount(outcome, now == YARD, len(after)) > 0
    only_laps = (np.bincount(outcome, now < was, len(after)) > 0) & ~captures
    wants = np.where(now == YARD, 10_000, was + 1000 * (now == HOME) + 100 * (was == YARD))
    return np.bincount(outcome, wants, len(after)) - 100.0 * only_laps, only_laps
