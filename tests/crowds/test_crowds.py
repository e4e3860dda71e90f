"""Small forms of benchmarks/crowds.py. They check outcomes, and no times.

Overload depends on the machine, so tests/runner/test_lateness.py stages it instead.
"""

import asyncio

import psutil
import pytest

from benchmarks import crowds
from ludoproject.server import request_queue

SMALL = {
    "lobby": lambda site, count: crowds.lobby(site, count, seconds=2),
    "pairing": crowds.pairing,
    "tournament": crowds.tournament,
    "shared_link": crowds.shared_link,
    "restart": crowds.restart,
    "classroom": crowds.classroom,
}


@pytest.mark.parametrize("name", SMALL)
def test_everyone_in_a_crowd_is_served_and_nobody_is_charged(site, name):
    outcome = asyncio.run(SMALL[name](site, 8))
    assert (outcome.served, crowds.charges(site)) == (8, {})
    # Or their clocks would run out during the next crowd.
    site.query("UPDATE matches_match SET due_at = NULL")


def test_a_flood_of_requests_and_probes_starts_no_more_threads_than_the_limit(site):
    async def flood():
        tabs = [crowds.Tab(site.port) for _ in range(100)]
        asks = [tab.http.ask(path) for tab in tabs for path in ("/healthz", "/dice/")]
        answers = await asyncio.gather(*asks)
        for tab in tabs:
            tab.close()
        return {answer.status for answer in answers[1::2]}

    server = psutil.Process(site.process.pid)
    before = server.num_threads()
    assert asyncio.run(flood()) <= {200, 503}
    assert server.num_threads() <= before + request_queue.MAX_THREADS
