"""How strong the expert bot is, and how true its chances are.

Matches go through the real engine. The expert's inputs are compiled, which is several times faster,
and each series first checks that this plays as the shipped bot does.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from math import sqrt
from random import Random

import numpy as np

from games.bots import BOTS, expert
from games.bots.network import Floats, Network
from games.bots.simulation import Result, simulate
from games.engine import PRESETS, Rules, State, apply, start
from tools.training import arena
from tools.training.selfplay import custom_rules

MATCHES = 20_000
TARGETS = {"official": (73, 44), "traditional": (71, 42), "relaxed": (71, 42), "quick": (58, 34)}
CUSTOM_RULES, CUSTOM_MATCHES = 30, 1000
SELF_PLAY_MATCHES = 700


NETWORK = Network.load()


def chances(states: list[State]) -> Floats:
    positions = np.array([arena.pack(state) for state in states], np.int8)
    return NETWORK.chances(arena.describe(positions), positions[:, arena.TURN])


def compiled(state: State, chance: Random) -> int:
    assert state.turn is not None
    moves = expert.options(state)
    if len(moves) == 1 or not all(after.turn for after in moves.values()):
        return BOTS["expert"](state, chance)
    return list(moves)[chances(list(moves.values()))[:, expert.INDEX[state.turn]].argmax()]


def series(experts: int, seats: int, rules: Rules, matches: int) -> Iterator[Result]:
    others = [BOTS["greedy"]] * (seats - experts)
    fast, shipped = ([bot] * experts + others for bot in (compiled, BOTS["expert"]))
    assert list(islice(simulate(fast, rules, 0), 5)) == list(islice(simulate(shipped, rules, 0), 5))
    return islice(simulate(fast, rules, 1), matches)


def wins(rules: Rules, seats: int, matches: int) -> tuple[float, float]:
    """The percentage that it wins against `greedy`, and half of the 95% interval."""
    share = sum(one.winner == 0 for one in series(1, seats, rules, matches)) / matches
    return 100 * share, 196 * sqrt(share * (1 - share) / matches)


def states(result: Result) -> Iterator[State]:
    state = start(result.record.rules, result.record.colors)
    for event in result.record.events:
        yield state
        state = apply(state, event).state


def bands(rules: Rules, seats: int) -> np.ndarray:
    """For each 10% band in self-play: the estimates, their sum, and the wins that followed."""
    totals = np.zeros((3, 10))
    for result in series(seats, seats, rules, SELF_PLAY_MATCHES):
        rolls = [state for state in states(result) if not state.die][::5]
        estimates = chances(rolls)
        for color, player in result.players.items():
            said = estimates[:, expert.INDEX[color]]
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
        others = [pool.submit(wins, rules, seats, CUSTOM_MATCHES) for rules, seats in custom]
        self_play = [pool.submit(bands, r, n) for r in PRESETS.values() for n in (2, 3, 4)]
        presets = {
            (name, seats, target): pool.submit(wins, PRESETS[name], seats, MATCHES)
            for name, targets in TARGETS.items()
            for seats, target in zip((2, 4), targets, strict=True)
        }
        edges = [job.result()[0] - 100 / n for job, (_, n) in zip(others, custom, strict=True)]
        print(f"Custom options: {min(edges):+.1f} to {max(edges):+.1f} points over an even share")
        print("The lowest:", custom[edges.index(min(edges))], flush=True)
        counts, said, won = np.sum([job.result() for job in self_play], axis=0)
        print("Said less won, by band:", (100 * (said - won) / counts).round(1), flush=True)
        for (name, seats, target), job in presets.items():
            share, margin = job.result()
            verdict = "met" if share >= target else "MISSED"
            print(f"{name}, {seats} seats: {share:.1f}% ±{margin:.1f}, {verdict}", flush=True)


if __name__ == "__main__":
    main()
