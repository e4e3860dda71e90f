"""Rolls per CPU-second in four-player random play, against ludo-king-engine."""

import platform
import random
import statistics
import time
from collections.abc import Callable
from itertools import islice

from ludo_engine import LudoGame, PlayerColor

from games.bots import BOTS
from games.bots.simulation import simulate
from games.engine import Rules

ROUNDS = 100
MATCHES = 10
TARGET = 3


def ours(seed: int) -> int:
    """The loop of `manage.py simulate`, which validates and records every event."""
    results = simulate([BOTS["random"]] * 4, Rules(), seed)
    return sum(result.rolls for result in islice(results, MATCHES))


def baseline(seed: int) -> int:
    """The leanest loop that its API allows, without its strategy layer."""
    random.seed(seed)
    rolls = 0
    for _ in range(MATCHES):
        game = LudoGame(list(PlayerColor))
        while not game.game_over:
            player = game.get_current_player()
            die = game.roll_dice()
            rolls += 1
            moves = game.get_valid_moves(player, die)
            if not (
                moves and game.execute_move(player, random.choice(moves).token_id, die).extra_turn
            ):
                game.next_turn()
    return rolls


def rate(play: Callable[[int], int], seed: int) -> float:
    began = time.process_time()
    return play(seed) / (time.process_time() - began)


def main() -> None:
    # Alternating the two spreads the machine's moods over both.
    rates = [(rate(ours, seed), rate(baseline, seed)) for seed in range(ROUNDS)]
    ratios = [our / their for our, their in rates]
    ratio = statistics.median(ratios)
    print(f"Python {platform.python_version()}, median of {ROUNDS} rounds of {MATCHES} matches")
    print(f"games.engine      {statistics.median(our for our, _ in rates):9,.0f} rolls/s")
    print(f"ludo-king-engine  {statistics.median(their for _, their in rates):9,.0f} rolls/s")
    low, _, high = statistics.quantiles(ratios)
    print(f"ratio {ratio:.2f} (quartiles {low:.2f} and {high:.2f})")
    print(f"target of {TARGET}: {'met' if ratio >= TARGET else 'MISSED'}")


if __name__ == "__main__":
    main()
