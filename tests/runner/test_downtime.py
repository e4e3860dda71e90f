from datetime import timedelta

import pytest

from tests.matches.playing import actors, finish_turn, now, play_on, red
from tests.runner.time import miss_a_turn, restart


def sleep(time, **downtime):
    """The process lives on, as when a laptop's lid is shut."""
    time.stop_for(**downtime)
    time.tick()


@pytest.mark.parametrize("outage", [restart, sleep])
@pytest.mark.parametrize("seconds", [4, 20, 3600])
def test_downtime_costs_neither_a_turn_nor_the_bank(fast, time, outage, seconds):
    time.run_for(seconds=6)
    outage(time, seconds=seconds)
    time.run_for(seconds=7)
    play_on(fast, 1)
    assert (actors(fast), red(fast).bank) == (["player"], timedelta(seconds=30))


def test_the_clock_runs_again_after_downtime(fast, time):
    restart(time, hours=1)
    time.run_for(seconds=37)
    assert set(actors(fast)) == {"clock"}


def test_a_no_rush_turn_gets_the_downtime_back_but_does_not_begin_again(time, seat, ann, bob):
    match = seat(ann, bob)
    time.run_for(days=2)
    restart(time, days=10)
    time.run_for(days=1)
    assert actors(match) == []
    time.run_for(minutes=5)
    assert set(actors(match)) == {"clock"}


def test_downtime_makes_nobody_a_no_show_and_expires_no_table(paired, time, seat, cat):
    table = seat(cat)
    restart(time, days=2)
    time.run_for(seconds=29)
    assert (now(paired).status, now(table).status) == ("playing", "waiting")


def test_downtime_does_not_count_towards_a_forfeit(paired, time):
    finish_turn(paired)
    finish_turn(paired)
    miss_a_turn(paired, time)
    miss_a_turn(paired, time)
    restart(time, minutes=10)
    time.run_for(seconds=119)
    assert now(paired).status == "playing"
