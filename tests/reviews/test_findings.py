from itertools import islice
from statistics import fmean, stdev

import pytest

from games.bots import BOTS
from games.bots.analysis import analyse
from games.bots.simulation import simulate
from games.engine import PRESETS, Color, Move, Record, Resign, Roll, Rules, Setup
from games.reviews.findings import Cause, Hands, find

RED, YELLOW = Color.RED, Color.YELLOW
LEVELS = ["random", "greedy", "expert"]


def review(record, actor="player", bots=()):
    return find(record, Hands([actor] * len(record.events), bots, {}, {}), list(analyse(record)))


@pytest.fixture(scope="module")
def reviewed():
    results = simulate([BOTS[name] for name in LEVELS], Rules(pawns_out=2, pawns_to_win=2), 1)
    return [(result, review(result.record)) for result in islice(results, 12)]


def test_luck_averages_zero(reviewed):
    gains = [
        estimate.effect[found.colors.index(event.color)]
        for result, found in reviewed
        for event, estimate in zip(result.record.events, found.estimates[1:], strict=True)
        if isinstance(event, Roll)
    ]
    assert abs(fmean(gains)) < 3 * stdev(gains) / len(gains) ** 0.5 < 0.003
    luck = sum(totals.luck for _, found in reviewed for totals in found.totals.values())
    assert luck == pytest.approx(sum(gains))


def test_the_six_faces_luck_adds_up_to_nothing():
    setup = Setup(RED, {RED: (20, 3, -1, -1), YELLOW: (50, 1, -1, -1)})
    records = [Record(Rules(), (RED, YELLOW), (Roll(RED, die),), setup) for die in range(1, 7)]
    gains = [list(analyse(record))[1].effect[0] for record in records]
    assert sum(gains) == pytest.approx(0, abs=0.001)
    assert [gain > 0 for gain in gains] == [0, 0, 0, 1, 0, 1]  # a capture, and a pawn out


def test_skill_orders_random_greedy_and_expert(reviewed):
    losses = dict.fromkeys(LEVELS, 0)
    for result, found in reviewed:
        for color, player in result.players.items():
            losses[LEVELS[player]] += found.totals[color].loss / len(reviewed)
    assert losses["random"] > losses["greedy"] > losses["expert"] == pytest.approx(0, abs=0.001)


def test_the_chances_end_in_certainty(reviewed):
    assert all(f.estimates[-1].chances[f.colors.index(f.winners[0])] == 1 for _, f in reviewed)


def test_between_experts_the_dice_decide_every_match():
    results = simulate([BOTS["expert"]] * 2, PRESETS["quick"], 1)
    assert {review(result.record).decided_by for result in islice(results, 4)} == {Cause.DICE}


# Red could win with the 3, and moves another pawn.
BLUNDER = Record(
    PRESETS["quick"],
    (RED, YELLOW),
    (Roll(RED, 3), Move(RED, 1), Roll(YELLOW, 2), Move(YELLOW, 0)),
    Setup(RED, {RED: (53, 0, -1, -1), YELLOW: (54, -1, -1, -1)}),
)


def test_a_choice_is_held_against_the_person_who_made_it():
    found = review(BLUNDER)
    [mistake] = found.mistakes
    assert (mistake.at, mistake.color, mistake.pawn, mistake.best) == (1, RED, 1, 0)
    assert found.totals[RED].loss == mistake.loss == pytest.approx(1 - mistake.options[1])


@pytest.mark.parametrize("actor", ["clock", "bot"])
def test_a_turn_that_the_server_played_is_not(actor):
    found = review(BLUNDER, actor)
    assert (found.mistakes, found.totals[RED][1:]) == ([], (0, 0, 0, 1))
    assert found.worth[Cause.SERVER] > 0 == found.worth[Cause.CHOICES]


def test_a_bots_choices_count_for_its_skill_and_are_not_listed():
    found = review(BLUNDER, "bot", {RED})
    assert (found.mistakes, found.totals[RED].choices) == ([], 1)


def test_a_match_given_up_at_the_start_was_decided_by_that():
    found = review(Record(Rules(), (RED, YELLOW), (Resign(RED),)))
    assert (found.winners, found.decided_by) == ((YELLOW,), Cause.RESIGNATION)
