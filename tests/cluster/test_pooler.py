"""The site behind PgBouncer, as it comes and with its strictest pooling."""

import json

import pytest

from tests import services
from tests.site import POSTGRES, Site, manage, together
from tests.visitors import play_one

SHOW = """from django.db import connection
sql = "SELECT current_setting('lock_timeout'), current_setting('jit')"
print(*connection.cursor().execute(sql).fetchone())"""
PREPARE = """from runtime.sql import run
print(*[run("SELECT %s + 1", number, often=True).fetchone()[0] for number in range(5)])
print(*run("SELECT count(*) FROM pg_prepared_statements").fetchone())"""
LOCKS = """SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database
           WHERE locktype = 'advisory' AND datname = current_database()"""


def test_processes_start_together_on_an_empty_database_and_play_through_a_pooler(tmp_path):
    database = services.new_database(POSTGRES)
    with services.PgBouncer(database, "transaction") as pooler:
        site = Site(tmp_path)
        site.variables["DATABASE_URL"] = pooler.url
        other = site.twin()
        with site.redis:
            try:
                together([site.start, other.start])
            finally:
                other.kill()
                site.kill()
        assert services.query(database, LOCKS) == []
        with site:
            code, sockets = site.started_match()
            play_one(sockets)
            assert site.log(code)
            users = site.manage("dumpdata", "accounts.User")
            assert len(json.loads(users.stdout)) == 2


@pytest.mark.parametrize(
    ("pooled", "query", "expected"),
    [(True, "", "10s off"), (False, "?options=-c%20lock_timeout%3D3s", "3s off")],
    ids=["through a pooler", "unless the address says otherwise"],
)
def test_no_wait_for_a_lock_is_endless(tmp_path, pooled, query, expected):
    with services.PgBouncer(POSTGRES, "session") as pooler:
        url = (pooler.url if pooled else POSTGRES) + query
        shown = manage(tmp_path, "shell", "--no-imports", "--command", SHOW, DATABASE_URL=url)
    assert shown.stdout.strip() == expected, shown.stderr


@pytest.mark.parametrize(("pooled", "prepared"), [(False, 1), (True, 0)])
def test_statements_are_prepared_but_not_behind_a_pooler(tmp_path, pooled, prepared):
    with services.PgBouncer(POSTGRES, "transaction") as pooler:
        url = pooler.url if pooled else POSTGRES
        shown = manage(tmp_path, "shell", "--no-imports", "--command", PREPARE, DATABASE_URL=url)
    assert shown.stdout.splitlines() == ["1 2 3 4 5", str(prepared)], shown.stderr
