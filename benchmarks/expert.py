"""How strong the expert bot is, and how true its chances are. It plays through the real engine."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from math import sqrt
from random import Random

import numpy as np

from games.bots import BOTS, expert
from games.bots.simulation import Result, simulate
from games.engine import PRESETS, Rules, State, apply, start
from tools.training.selfplay import custom_rules

MATCHES = 20_000
TARGETS = {"official": (73, 44), "traditional": (71, 42), "relaxed": (71, 42), "quick": (58, 34)}
CUSTOM_RULES, CUSTOM_MATCHES = 40, 400
SELF_PLAY_MATCHES = 1000


def wins(rules: Rules, seats: int, matches: int) -> tuple[float, float]:
    """The percentage that it wins against `greedy`, and half of the 95% interval."""
    bots = [BOTS["expert"], *[BOTS["greedy"]] * (seats - 1)]
    share = sum(one.winner == 0 for one in islice(simulate(bots, rules, 1), matches)) / matches
    return 100 * share, 196 * sqrt(share * (1 - share) / matches)


def states(result: Result) -> Iterator[State]:
    state = start(result.record.rules, result.record.colors)
    for event in result.record.events:
        yield state
        state = apply(state, event).state


def bands(rules: Rules, seats: int) -> np.ndarray:
    """For each 10% band in self-play: the estimates, their sum, and the wins that followed."""
    totals = np.zeros((3, 10))
    for result in islice(simulate([BOTS["expert"]] * seats, rules, 2), SELF_PLAY_MATCHES):
        rolls = [state for state in states(result) if not state.die][::5]
        chances = expert.chances(rolls)
        for color, player in result.players.items():
            said = chances[:, expert.INDEX[color]]
            band = np.minimum(said * 10, 9).astype(int)
            counts = np.bincount(band, minlength=10)
            totals += counts, np.bincount(band, said, 10), counts * (player == result.winner)
    return totals


def milliseconds_a_choice() -> float:
    matches = islice(simulate([BOTS["expert"]] * 4, Rules(), 3), 5)
    choices = [s for one in matches for s in states(one) if s.die and len(expert.options(s)) > 1]
    chance, began = Random(), time.process_time()
    for state in choices:
        BOTS["expert"](state, chance)
    return 1000 * (time.process_time() - began) / len(choices)


def main() -> None:
    print(f"A choice at a table of four takes {milliseconds_a_choice():.2f} ms", flush=True)
    chance = np.random.default_rng(1)
    custom = [(custom_rules(chance), 2 + number % 3) for number in range(CUSTOM_RULES)]
    with ProcessPoolExecutor() as pool:
        self_play = [pool.submit(bands, r, n) for r in PRESETS.values() for n in (2, 3, 4)]
        others = [pool.submit(wins, rules, seats, CUSTOM_MATCHES) for rules, seats in custom]
        presets = {
            (name, seats, target): pool.submit(wins, PRESETS[name], seats, MATCHES)
            for name, targets in TARGETS.items()
            for seats, target in zip((2, 4), targets, strict=True)
        }
        counts, said, won = sum(job.result() for job in self_play)  # type: ignore[misc]
        print("Said less won, in points, by band:", (100 * (said - won) / counts).round(1))
        edges = [job.result()[0] - 100 / n for job, (_, n) in zip(others, custom, strict=True)]
        print(f"Custom options: {min(edges):+.1f} to {max(edges):+.1f} points over an even share")
        print("The lowest:", custom[edges.index(min(edges))], flush=True)
        for (name, seats, target), job in presets.items():
            share, margin = job.result()
            verdict = "met" if share >= target else "MISSED"
            print(f"{name}, {seats} seats: {share:.1f}% ±{margin:.1f}, {verdict}", flush=True)


if __name__ == "__main__":
    main()
