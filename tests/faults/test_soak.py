from functools import partial

from tests.faults.harness import Harness, kill_9
from tests.site import Site


def test_fifty_matches_end_through_disconnects_resignations_and_kills(tmp_path):
    with Site(tmp_path) as site:
        harness = Harness([site], 50)
        harness.run([lambda: None, *[partial(kill_9, site)] * 3])
        harness.verify()
        actors = site.query("SELECT DISTINCT actor FROM matches_matchevent")
        assert {row["actor"] for row in actors} == {"player", "auto", "bot", "clock"}
