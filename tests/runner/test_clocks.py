import pytest

from games.matches import play, schedule, seating
from games.matches.actions import Action
from games.matches.choices import Actor, Kind
from games.matches.commit import commit
from games.matches.errors import StaleError
from games.runner import duties
from games.web.table import presenter as table
from tests.matches.playing import actors, finish_turn, now, play_on, resign


def bank(match, color="red"):
    return match.seats.get(color=color).bank.total_seconds()


@pytest.mark.parametrize(("seconds", "left"), [(1, 30), (7, 30), (12, 25)])
def test_only_time_past_the_allowance_comes_out_of_the_bank(fast, time, seconds, left):
    time.run_for(seconds=seconds)
    play_on(fast, 1)
    assert (bank(fast), bank(fast, "yellow")) == (left, 30)


def test_display_time_is_not_charged(settings, fast, time):
    finish_turn(fast)
    finish_turn(fast)
    settings.PACE = 2
    while now(fast).on_turn.color == "red" or now(fast).log.state.die:
        time.skip_to(now(fast).ready_at)
        play_on(fast, 1)
    shown = (now(fast).ready_at - time.now).total_seconds()
    assert shown >= 0.7
    time.run_for(seconds=shown + 7)
    play_on(fast, 1)
    assert bank(fast, "yellow") == 30


@pytest.mark.parametrize(
    ("clock", "seconds"), [("fast", 37), ("standard", 105), ("no_rush", 259200)]
)
def test_when_time_runs_out_the_server_plays_that_whole_turn_and_says_so(
    time, seat, ann, bob, clock, seconds
):
    match = seat(ann, bob, clock=clock)
    time.run_for(seconds=seconds - 0.001)
    assert actors(match) == []
    time.run_for(seconds=0.001)
    assert set(actors(match)) == {"clock"}
    assert now(match).on_turn.color == "yellow"
    assert bank(match) == 0
    assert "Time ran out" in table.render(now(match), None)


def test_a_resignation_out_of_turn_gives_the_player_on_turn_no_time(time, seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3, clock="fast")
    time.run_for(seconds=36)
    resign(match, match.seats.get(color="yellow").user)
    time.run_for(seconds=1)
    assert actors(match)[:2] == ["player", "clock"]


def test_a_resignation_on_turn_gives_the_next_player_a_whole_clock(time, seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3, clock="fast")
    time.run_for(seconds=36)
    resign(match, match.seats.get(color="red").user)
    time.run_for(seconds=36)
    assert actors(match) == ["player"]


def test_a_timeout_that_loses_the_race_with_a_roll_makes_no_entry(fast, time):
    time.stop_for(seconds=37)
    seen = now(fast)
    assert schedule.next_duty(seen) == (time.now, seen.on_turn, Actor.CLOCK)
    play_on(fast, 1)
    commit([duties.job(seen)])
    assert actors(fast) == ["player"]
    assert fast.seats.get(color="red").missed_turns == 0


def test_a_roll_that_loses_the_race_with_a_timeout_makes_no_entry(fast, time):
    time.stop_for(seconds=37)
    seen = now(fast)
    commit([duties.job(seen)])
    with pytest.raises(StaleError):
        play.act(fast.code, seen.on_turn.user_id, Action(Kind.ROLL, 0))
    assert actors(fast) == ["clock"]


def test_two_processes_that_find_the_same_timeout_make_one_entry(fast, time):
    time.stop_for(seconds=37)
    seen = now(fast)
    commit([duties.job(seen)])
    commit([duties.job(seen)])
    assert actors(fast) == ["clock"]


def test_a_table_that_never_fills_expires_a_day_after_its_last_change(time, seat, ann, bob):
    match = seat(ann, seats=3)
    time.run_for(hours=23)
    seating.join(match.code, bob.pk)
    time.run_for(hours=23)
    assert now(match).status == "waiting"
    time.run_for(hours=1)
    assert (now(match).status, now(match).reason) == ("cancelled", "expired")
    assert "Not enough players came" in table.render(now(match), ann.pk)
