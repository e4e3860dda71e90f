from itertools import islice
from random import Random

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from games.bots import BOTS, expert
from games.bots.network import WEIGHTS
from games.bots.simulation import simulate
from games.engine import PRESETS, Resign, Roll, Rules, Setup, apply, start
from tests.engine.positions import play, position

RED, GREEN, YELLOW, BLUE = Rules().board.colors


@pytest.mark.parametrize(
    ("rules", "seats", "matches", "at_least"),
    [
        (PRESETS["official"], 2, 120, 0.6),
        (PRESETS["quick"], 4, 400, 0.28),
        (Rules(capture_bonus=False, safe_starts=True, pawns_out=3, pawns_to_win=3), 2, 120, 0.55),
    ],
)
def test_the_networks_alone_win_more_than_their_share_against_greedy(
    rules, seats, matches, at_least
):
    results = simulate([expert.pick_at_a_glance, *[BOTS["greedy"]] * (seats - 1)], rules, 1)
    assert sum(one.winner == 0 for one in islice(results, matches)) / matches > at_least


def test_it_takes_a_win_and_captures_a_pawn_that_is_about_to_win():
    winning = position(red=[10, 53], yellow=[39], rules=PRESETS["quick"])
    assert BOTS["expert"](apply(winning, Roll(RED, 3)).state, Random()) == 1
    last_hope = position(red=[2, 19], yellow=[48, 56, 56, 56])
    assert BOTS["expert"](apply(last_hope, Roll(RED, 3)).state, Random()) == 1


def test_a_roll_ahead_is_the_mean_of_the_six_faces_each_played_at_its_best():
    state = position(yellow=[56, 56, 56, 53], red=[56, 56, 56, 55])
    after = [
        play(state, die, 3).state if die <= 3 else apply(state, Roll(YELLOW, die)).state
        for die in range(1, 7)
    ]
    [found] = expert.chances_a_roll_ahead([state])
    assert found == pytest.approx(expert.chances(after).mean(axis=0))
    assert expert.chances_by_face([state])[0, 2].tolist() == [0, 0, 1, 0]
    capturing = position(red=[2, 19], yellow=[48, 56, 56, 56])
    [captured] = expert.chances([play(capturing, 3, 1).state])
    assert expert.chances_by_face([capturing])[0, 2] == pytest.approx(captured, abs=1e-5)


def test_chances_add_up_over_those_still_playing_and_are_certain_at_the_end():
    three = start(Rules(), [RED, GREEN, YELLOW])
    two = apply(three, Resign(GREEN)).state
    chances = expert.chances([three, two, apply(two, Resign(RED)).state])
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (chances > 0).tolist() == [[1, 1, 1, 0], [1, 0, 1, 0], [0, 0, 1, 0]]


def test_turning_the_board_or_renumbering_pawns_changes_no_chance():
    ahead, behind = (40, 12, 12, -1), (3, -1, 56, 20)
    one = start(Rules(), [RED, YELLOW], Setup(RED, {RED: ahead, YELLOW: behind}))
    other = start(Rules(), [GREEN, BLUE], Setup(BLUE, {BLUE: ahead[::-1], GREEN: behind}))
    first, turned = expert.chances([one, other])
    assert np.roll(first, 3) == pytest.approx(turned)


@pytest.mark.parametrize("name", WEIGHTS)
def test_the_weights_are_small_plain_numbers(name):
    assert WEIGHTS[name].stat().st_size < 180_000
    with np.load(WEIGHTS[name], allow_pickle=False) as stored:
        assert all(np.isfinite(layer).all() for layer in stored.values())


def test_expert_partners_beat_greedy_ones_and_share_one_chance():
    rules = Rules(teams=True, pawns_out=2, pawns_to_win=2)
    results = list(islice(simulate([expert.pick_at_a_glance, BOTS["greedy"]] * 2, rules, 1), 80))
    assert sum(0 in one.winners for one in results) / len(results) > 0.55
    [[red, green, yellow, blue]] = expert.chances([start(rules, Rules().board.colors)])
    assert (red, green, red + green) == pytest.approx((yellow, blue, 1))


def test_after_the_winner_it_plays_for_second_place():
    rules = Rules(play_on=True, pawns_to_win=1)
    state = position(red=[55], green=[10, 53], yellow=[26], rules=rules)
    rolled = apply(play(state, 1).state, Roll(GREEN, 3)).state
    assert BOTS["expert"](rolled, Random()) == 1


def test_it_does_not_keep_a_rival_in_for_ever_by_going_round_and_round():
    rules = Rules(capture_first=True)
    pawns = {RED: (26, 26, 49, 50), YELLOW: (-1, 56, 56, 56)}
    state = start(rules, [RED, YELLOW], Setup(RED, pawns, unlocked=(YELLOW,)))
    assert BOTS["expert"](apply(state, Roll(RED, 3)).state, Random()) == 0


def test_whatever_loads_the_expert_keeps_numpy_to_one_thread():
    assert {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"} <= {1}
