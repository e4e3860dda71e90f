from datetime import timedelta

import pytest
from django.db import OperationalError, ProgrammingError, connection

from games.matches.models import Match
from games.runner import loop
from tests.matches.playing import actors, now


def test_a_match_that_raises_is_logged_and_postponed_and_stops_no_other(
    time, seat, ann, bob, caplog
):
    broken, sound = seat(ann, bob, clock="fast"), seat(ann, bob, clock="fast")
    Match.objects.filter(pk=broken.pk).update(options={"pawns_out": 9})
    time.run_for(seconds=37)
    assert set(actors(sound)) == {"clock"}
    assert f"Cannot attend to match {broken.pk}." in caplog.text
    assert Match.objects.get(pk=broken.pk).due_at > time.now

    Match.objects.filter(pk=broken.pk).update(options={})
    time.run_for(seconds=30)
    assert set(actors(broken)) == {"clock"}


def test_an_idle_tick_is_one_query(time, django_assert_num_queries):
    time.stop_for(seconds=0.1)
    with django_assert_num_queries(1):
        time.runner.tick()


@pytest.fixture
def health(client, time, monkeypatch):
    def health():
        response = client.get("/healthz")
        return response.status_code, response.text

    monkeypatch.setattr("games.web.site.health.runner", time.runner)
    return health


def test_healthz_fails_while_the_loop_stalls(health, time, monkeypatch):
    time.tick()
    assert health() == (200, "ok\n")
    later = loop.time.monotonic() + loop.STALL_SECONDS
    monkeypatch.setattr(loop.time, "monotonic", lambda: later)
    assert health() == (503, "background loop stalled\n")
    time.tick()
    assert health() == (200, "ok\n")


def test_an_outage_is_not_over_until_a_write_goes_through(time, monkeypatch):
    def full():
        raise OperationalError

    time.runner.outage.met(OperationalError())
    monkeypatch.setattr("games.runner.downtime.note_running", full)
    with pytest.raises(OperationalError):
        time.tick()


def test_healthz_fails_when_the_database_does(health, monkeypatch):
    def gone(queryset):
        raise OperationalError

    monkeypatch.setattr("games.matches.models.MatchQuerySet.exists", gone)
    assert health() == (503, "database unavailable\n")


def test_a_chore_that_fails_stops_no_clock_and_no_other_chore(fast, time, monkeypatch, caplog):
    def broken():
        raise KeyError

    done, second = [], timedelta(seconds=1)
    monkeypatch.setattr(
        "games.runner.chores.CHORES", {broken: second, lambda: done.append(1): second}
    )
    time.run_for(seconds=37)
    assert (set(actors(fast)), bool(done)) == ({"clock"}, True)
    assert "broken failed, and will be tried again" in caplog.text


def test_a_slow_tick_is_not_downtime(fast, time, monkeypatch):
    def slow(due_by):
        time.stop_for(seconds=5)
        return 0

    ready_at = now(fast).ready_at
    monkeypatch.setattr(loop.time, "monotonic", lambda: time.now.timestamp())
    with monkeypatch.context() as patch:
        patch.setattr("games.runner.duties.attend_to_all", slow)
        time.runner.tick()
    time.tick()
    assert now(fast).ready_at == ready_at


@pytest.mark.parametrize("sql", ["SELECT nothing FROM matches_match", "SELECT FROM WHERE"])
def test_a_mistake_in_our_own_sql_is_no_outage(db, sql):
    with pytest.raises(ProgrammingError):
        connection.cursor().execute(sql)
