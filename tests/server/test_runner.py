import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from functools import partial
from itertools import pairwise

import pytest

from tests.site import (
    PATIENCE,
    ROOT,
    Site,
    Visitor,
    environment,
    manage,
    play_one,
    together,
    wait_until,
)


def test_a_roll_and_a_timeout_that_race_make_one_entry(site):
    for _ in range(6):
        code, (red, _) = site.started_match(clock="fast")
        together([partial(site.age, code, 37), partial(red.send, action="roll", seq=0)])
        red.settle()
        rolls = site.query(
            """SELECT actor FROM matches_matchevent e JOIN matches_match m ON m.id = match_id
               WHERE code = ? AND e.seq = 1""",
            code,
        )
        assert rolls in ([{"actor": "player"}], [{"actor": "clock"}])
        assert len(site.log(code, "player")) == (rolls == [{"actor": "player"}])
        site.replayed(code)


def test_after_kill_9_downtime_is_not_charged_and_bots_and_clocks_carry_on(site):
    timed, _ = site.started_match(clock="fast")
    host = site.player()
    with_bots = host.post("/tables/computer/", bots=3, level="greedy", preset="official")
    with_bots = with_bots.url.path.split("/")[2]
    host.post(f"/matches/{with_bots}/act/", action="resign")
    site.kill()
    before = len(site.log(with_bots))
    site.age(timed, 3600)
    site.query("UPDATE runner_pulse SET at = datetime(at, '-3600 seconds')")

    site.start()
    wait_until(lambda: len(site.log(with_bots)) > before + 5)
    assert site.log(timed) == []
    site.age(timed, 37)
    assert wait_until(lambda: site.log(timed))[0]["actor"] == "clock"


def test_healthz_fails_while_the_loop_cannot_work_and_passes_again(site):
    def health():
        return visitor.http.get("/healthz")

    visitor = Visitor(site)
    with closing(sqlite3.connect(site.data_dir / "ludo.sqlite3", timeout=PATIENCE)) as database:
        wait_until(lambda: health().is_success)
        site.player().page("page")  # whose presence the loop must write
        database.execute("BEGIN IMMEDIATE")
        wait_until(lambda: "stalled" in health().text)
    wait_until(lambda: health().is_success)
    site.errors.write_text("")  # the loop may have logged the lock


def test_an_early_click_is_held_until_the_last_roll_has_been_shown(tmp_path):
    with Site(tmp_path, LUDO_PACE="1") as site:
        _, sockets = site.started_match()
        for _ in range(5):
            play_one(sockets)
        rolls = site.query("SELECT at FROM matches_matchevent WHERE kind = 'roll' ORDER BY seq")
        times = [datetime.fromisoformat(roll["at"]) for roll in rolls]
        assert min(later - earlier for earlier, later in pairwise(times)).total_seconds() >= 0.7

        site.process.send_signal(signal.SIGTERM)
        assert site.process.wait(PATIENCE) == 0
        assert site.errors.read_text() == ""


@pytest.mark.parametrize(
    "command",
    [
        ["-m", "daphne", "--port", "0", "ludoproject.asgi:application"],
        ["manage.py", "runserver", "--noreload", "0"],
    ],
    ids=["daphne", "runserver"],
)
def test_the_loop_runs_under_other_servers_too(tmp_path, command):
    site = Site(tmp_path)
    manage(site.data_dir, "migrate")
    server = subprocess.Popen([sys.executable, *command], cwd=ROOT, env=environment(site.data_dir))
    try:
        wait_until(lambda: site.query("SELECT at FROM runner_pulse"))
    finally:
        server.kill()
        server.wait()
