from itertools import groupby, product

import pytest

from games.matches import odds
from games.matches.tally import Tally


@pytest.mark.parametrize("length", range(10))
def test_the_chance_of_a_wait_is_what_counting_every_sequence_gives(length):
    def longest(sixes):
        return max((len(list(run)) for six, run in groupby(sixes) if not six), default=0)

    ways = sum(5 ** (9 - sum(s)) for s in product((0, 1), repeat=9) if longest(s) >= length)
    assert odds.of_a_wait(length, 9) == pytest.approx(ways / 6**9)


def test_the_chance_of_a_spread_fits_the_tables_of_chi_squared():
    assert odds.of_a_spread([50] * 6) == 1
    # These give 11.07, the 5% point for five degrees of freedom.
    assert odds.of_a_spread([10235.3, 9764.7, *[10000] * 4]) == pytest.approx(0.05, abs=1e-4)


@pytest.mark.parametrize(("rolls", "wait"), [([], 0), ([6, 6], 0), ([1, 6, 2, 3, 5], 3)])
def test_a_wait_that_never_ended_counts_too(rolls, wait):
    assert Tally(rolls).longest_wait == wait
