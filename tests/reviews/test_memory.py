import tracemalloc

import numpy as np
import pytest

from games.bots import BOTS, analysis
from games.bots.simulation import simulate
from games.engine import Rules


@pytest.fixture(scope="module")
def record():
    return next(simulate([BOTS["random"]] * 4, Rules(pawns_out=4), 1)).record


def peak(record, length):
    tracemalloc.start()
    try:
        count = sum(1 for _ in analysis.analyse(record._replace(events=record.events[:length])))
        assert count == length + 1
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_four_times_the_match_takes_no_more_memory_to_analyse(record, monkeypatch):
    monkeypatch.setattr(analysis, "BATCH", 10)
    peak(record, 1)  # which loads the network
    assert peak(record, 120) < 2 * peak(record, 30)


def test_where_the_batches_end_changes_no_estimate(record, monkeypatch):
    def figures(batch):
        monkeypatch.setattr(analysis, "BATCH", batch)
        estimates = analysis.analyse(record._replace(events=record.events[:60]))
        return np.array([[*one.chances, *one.effect, len(one.options)] for one in estimates])

    assert figures(7) == pytest.approx(figures(60), abs=0.0003)
