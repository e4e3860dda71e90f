from functools import partial

from tests.faults.harness import Harness, kill_9, restart
from tests.services import Postgres
from tests.site import Site


def test_matches_on_two_processes_outlive_kills_and_restarts_of_redis_and_postgres(tmp_path):
    """The short form of benchmarks/faults.py."""
    with (
        Postgres() as postgres,
        Site(tmp_path, postgres=postgres.url) as one,
        one.twin() as other,
    ):
        harness = Harness([one, other], 6)
        faults = [(kill_9, one), (restart, one.redis), (restart, postgres), (kill_9, other)]
        harness.run([partial(*fault) for fault in faults], refill=True)
        harness.verify()
