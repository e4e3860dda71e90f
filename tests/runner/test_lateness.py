"""Nobody pays for the server's delay."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.db import OperationalError

from games.matches import play, statements, writer
from games.matches.actions import Action
from games.matches.choices import Kind
from games.runner import downtime, loop
from games.tournaments.models import TO_ARRIVE, Fixture
from runtime import lateness
from tests.matches.playing import actors, now, play_on, red
from tests.tournaments.holding import Event, crowd


@pytest.fixture
def late_for(time, monkeypatch):
    """Let time pass while the loop runs, and while someone waits for an answer."""
    monkeypatch.setattr(lateness, "TOLERATED_SECONDS", 1)
    monkeypatch.setattr(lateness, "monotonic", lambda: time.now.timestamp())

    def late_for(seconds, *, ticking=True):
        with lateness.someone_waits():
            for _ in range(seconds):
                time.skip_to(time.now + timedelta(seconds=1))
                if ticking:
                    time.tick()

    return late_for


@pytest.mark.parametrize("seconds", [4, 102])
def test_a_clock_stands_still_while_the_process_is_late_and_then_runs_on(
    fast, time, late_for, seconds
):
    time.run_for(seconds=35)
    late_for(seconds)
    time.run_for(seconds=1)
    assert actors(fast) == []
    time.run_for(seconds=1.1)
    assert set(actors(fast)) == {"clock"}


def test_a_move_that_the_server_kept_waiting_costs_no_bank(fast, time, late_for):
    time.run_for(seconds=6)
    late_for(20, ticking=False)
    play_on(fast, 1)
    assert red(fast).bank == timedelta(seconds=30)


def test_lateness_makes_nobody_a_no_show(paired, late_for):
    late_for(60)
    assert now(paired).status == "playing"


def test_a_tournaments_call_waits_for_the_process(time, late_for):
    Event(time, crowd(4))
    time.skip_to(time.now + TO_ARRIVE - timedelta(seconds=3))
    late_for(20)
    assert not Fixture.objects.filter(decided=True).exists()


def test_lateness_leaves_alone_a_match_whose_deadline_is_days_off(seat, ann, bob, time, late_for):
    match = seat(ann, bob)
    time.tick()
    revision = now(match).revision
    late_for(8)
    time.tick()
    assert now(match).revision == revision


@pytest.mark.parametrize("is_refused", [True, False])
def test_a_locked_database_charges_nobody(fast, time, late_for, monkeypatch, is_refused):
    """Every click of a server goes through the writer, by socket or by POST."""
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    click, append = (
        play.click(fast.code, red(fast).user_id, Action(Kind.ROLL, 0)),
        statements.append,
    )

    def locked(entry):
        if is_refused:
            raise OperationalError
        time.stop_for(seconds=20)
        append(entry)

    with monkeypatch.context() as patch:
        patch.setattr(statements, "append", locked)
        assert isinstance(async_to_sync(writer.write)(click), OperationalError) == is_refused
    time.stop_for(seconds=20 * is_refused)
    play_on(fast, 2)
    assert {player.bank for player in now(fast).players} == {timedelta(seconds=30)}


def test_the_wait_for_the_lock_to_give_time_back_is_given_back_too(
    fast, time, late_for, monkeypatch
):
    give_back = downtime.give_back

    def after_a_wait(lost):
        monkeypatch.setattr(downtime, "give_back", give_back)
        time.stop_for(seconds=9)
        give_back(lost)

    monkeypatch.setattr(downtime, "give_back", after_a_wait)
    monkeypatch.setattr(loop.time, "monotonic", lambda: time.now.timestamp())
    late_for(2, ticking=False)
    time.run_for(seconds=3)
    play_on(fast, 1)
    assert red(fast).bank == timedelta(seconds=30)
