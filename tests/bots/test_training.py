from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from games.bots import BOTS, expert
from games.bots.network import WEIGHTS, Network, chances
from games.bots.simulation import simulate
from games.engine import PRESETS, Roll, apply, start
from games.engine.movement import FACES
from games.puzzles import catalogue
from tests.engine.positions import position
from tools.training import arena, learning, players, puzzles, rollouts
from tools.training.selfplay import custom_rules


@pytest.fixture(scope="module", params=[False, True], ids=["four arms", "six arms"])
def states(request):
    """In which a roll is awaited, under every preset and many custom rules."""
    chance, found = np.random.default_rng(1), []
    mixes = [*PRESETS.values(), *(custom_rules(chance) for _ in range(27))]
    for number, alone in enumerate(mixes):
        seats = min(2 + number % 4, 4)
        rules = replace(alone, teams=number % 4 == 3)
        if request.param:
            seats, rules = 2 + number % 5, replace(alone, six_arms=True)
        record = next(simulate([BOTS["random"]] * seats, rules, number)).record
        state = start(rules, record.colors)
        for event in record.events:
            found += [] if state.die else [state]
            state = apply(state, event).state
    return found[:: 3 if request.param else 1]


def test_the_trainers_moves_are_the_engines(states):
    positions = np.array([arena.pack(state) for state in states], np.int8)
    for die in FACES:
        after, origins = arena.outcomes(positions, np.full(len(states), die))
        wanted = []
        for number, state in enumerate(states):
            rolled = apply(state, Roll(state.turn, die)).state
            for end in expert.options(rolled).values() if rolled.die else [rolled]:
                wanted.append((number, arena.pack(end) if end.turn else "won"))
        found = ["won" if row[arena.ENDED] else row for row in after.tolist()]
        assert list(zip(origins.tolist(), found, strict=True)) == wanted


def test_the_trainer_reads_a_position_as_the_bot_does(states):
    positions = np.array([arena.pack(state) for state in states], np.int8)
    compiled = chances(
        arena.layout_of(positions), arena.describe(positions), positions[:, arena.TURN]
    )
    np.testing.assert_allclose(compiled, expert.chances(states), atol=1e-4)


def test_the_compiled_expert_looks_ahead_as_the_shipped_one_does(states):
    some = [state for state in states[::60] if not state.locked]
    compiled = players.chances_a_roll_ahead(np.array([arena.pack(s) for s in some], np.int8))
    np.testing.assert_allclose(compiled, expert.chances_a_roll_ahead(some), atol=2e-3)


def test_rollouts_find_the_exact_chance_of_a_race():
    # Each needs a 1, and a six or two gives another roll.
    turn = (1 + 1 / 6 + 1 / 36) / 6
    race = arena.pack(position(red=[55, 56, 56, 56], yellow=[55, 56, 56, 56]))
    seated = np.full((400, 4), players.Player.NETWORK)
    results = rollouts.roll_out(np.array([race] * 400, np.int8), seated, np.random.default_rng(1))
    assert results[:, 0].mean() == pytest.approx(1 / (2 - turn), abs=0.015)


def test_rollouts_confirm_a_puzzle_and_not_its_opposite(monkeypatch):
    monkeypatch.setattr(puzzles, "LOOKS", 2)
    right = max(
        catalogue.everything().values(),
        key=lambda one: one.chances[one.best] - sorted(one.chances.values())[-2],
    )
    wrong = right._replace(chances={pawn: 1 - chance for pawn, chance in right.chances.items()})
    assert puzzles.confirmed([wrong, right], np.random.default_rng(1)) == [right]


def test_a_seed_makes_the_same_weights_again_and_they_can_be_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "ROLLS_PER_ROUND", 8)
    one, again, other = (list(learning.train("crowd", seed, 2))[-1][0] for seed in (1, 1, 2))
    assert all(map(np.array_equal, one.layers, again.layers))
    assert not np.array_equal(one.layers[0], other.layers[0])
    one.save(tmp_path / "weights.npz")
    for saved, layer in zip(Network.load(tmp_path / "weights.npz").layers, one.layers, strict=True):
        np.testing.assert_allclose(saved, layer, atol=1e-3)


def test_the_gradient_is_the_slope_of_the_cross_entropy(states):
    positions = np.array([arena.pack(s) for s in islice(states, 0, 900, 9)], np.int8)
    layout, rows = arena.layout_of(positions), arena.describe(positions)
    weights = WEIGHTS["crowd" if layout.seats == 4 else "six"]
    network = Network([layer.astype(float) for layer in Network.load(weights).layers])
    targets = np.eye(layout.seats)[[0] * len(rows)]

    def loss():
        return -np.log(network.activations(layout, rows)[-1][:, 0]).mean()

    for layer, slope in zip(
        network.layers, learning.gradients(network, layout, rows, targets), strict=True
    ):
        steepest, before = np.unravel_index(abs(slope).argmax(), slope.shape), loss()
        layer[steepest] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(slope[steepest], rel=0.01)
