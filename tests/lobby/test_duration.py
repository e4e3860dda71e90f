from itertools import islice
from statistics import mean

import pytest

from games.bots import BOTS
from games.bots.simulation import simulate
from games.engine import PRESETS, Rules
from games.lobby import duration
from games.matches import length


@pytest.mark.parametrize(
    ("rules", "seats"),
    [(Rules(), 2), (Rules(), 3), (PRESETS["relaxed"], 4), (Rules(pawns_to_win=3), 4)],
)
def test_the_estimate_is_close_to_what_keen_players_take(rules, seats):
    results = islice(simulate([BOTS["greedy"]] * seats, rules, 1), 60)
    assert length.usual(rules, seats) == pytest.approx(mean(r.rolls for r in results), rel=0.15)


def test_bots_shorten_a_match():
    assert (duration.minutes(Rules(), 4), duration.minutes(Rules(), 4, bots=3)) == (25, 15)
