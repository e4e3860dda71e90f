"""A match that nobody brings to an end is stopped, and its players are placed as they stand."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

import pytest

from games.bots import BOTS
from games.bots.simulation import simulate
from games.engine import PRESETS, Move, Roll, apply, load_record, places, replay, start
from games.engine.board import SEATING
from games.matches import length, play
from games.matches.choices import Actor
from games.matches.errors import StaleError
from games.web.table import presenter as table
from tests.matches.playing import change, now, play_on, write_log
from tests.ratings.standings import everything, mismatches, points

MASTER = PRESETS["master"]
LIMIT = length.limit(MASTER, 2)


@cache
def without_a_capture(rolls):
    """Both go round and round, since a pawn turns in only once its side has captured."""
    chance, state, events = Random(1), start(MASTER, SEATING[2]), []
    while rolls:
        steps = [Roll(state.turn, chance.randint(1, 6))]
        after = apply(state, *steps).state
        if after.die:
            steps.append(Move(state.turn, chance.choice(after.movable)))
            after, _, captured = apply(after, steps[-1])
            if captured:
                continue
        state, rolls = after, rolls - 1
        events += steps
    return tuple(events)


@pytest.fixture
def stalled(time, seat, ann, bob):
    def stalled(rolls):
        match = seat(ann, bob, rules=MASTER, rated=True)
        write_log(match, without_a_capture(rolls))
        return match

    return stalled


def test_the_table_gives_the_limit_from_the_start_and_counts_down_its_last_quarter(
    stalled, client, ann
):
    early, late = stalled(LIMIT * 3 // 4 - 1), stalled(LIMIT * 3 // 4)
    assert f"After {LIMIT} rolls the match stops" in client.get(early.get_absolute_url()).text
    assert "The match stops in" not in table.render(now(early), ann.pk)
    for viewer in (ann.pk, None):
        assert f"The match stops in {LIMIT // 4} rolls" in table.render(now(late), viewer)


def test_at_the_limit_nobody_rolls_and_the_leader_wins(stalled, time, client):
    match = stalled(LIMIT)
    with pytest.raises(StaleError):
        play_on(match, 1)
    time.tick()
    record = client.get(f"/matches/{match.code}/record.json").json()
    assert record["events"][-1].items() >= {"type": "stop", "actor": "clock"}.items()
    assert places(replay(load_record(record))) == record["places"]
    assert [points(seat.user) for seat in match.seats.order_by("place")] == [1509, 1491]
    assert "stopped for being too long" in table.render(now(match), None)
    assert "stopped for being too long" in client.get(match.get_absolute_url()).text


def test_the_last_roll_is_still_played(stalled, time):
    match = stalled(LIMIT - 1)
    play_on(match, 1)
    while now(match).log.state.die:
        assert not length.is_up(now(match).log)
        play_on(match, 1)
    time.tick()
    assert (now(match).status, now(match).log.rolls) == ("finished", LIMIT)


def test_a_leader_who_is_away_at_the_stop_forfeits(stalled, time):
    match = stalled(LIMIT)
    ahead = min(places(now(match).log.state._replace(turn=None)).items(), key=lambda one: one[1])
    change(match, leader := match.seats.get(color=ahead[0]), away_since=time.now)
    time.tick()
    assert points(leader.user) == 1491


@pytest.mark.parametrize(("seats", "teams"), [(2, False), (4, False), (4, True)])
def test_a_shared_first_place_changes_no_rating(
    time, seat, client, ann, bob, cat, dan, seats, teams
):
    players = [ann, bob, cat, dan][:seats]
    match = seat(*players, seats=seats, rules=replace(MASTER, teams=teams), rated=True)
    play.stop(now(match), Actor.CLOCK)
    time.tick()
    assert (now(match).stakes, everything(), mismatches()) == ("tied", (set(),) * 3, [])
    client.force_login(ann)
    page = client.get(match.get_absolute_url()).text
    assert ("First place is shared" in page, "You win" in page) == (True, False)
    assert match.seats.model.objects.partners_of(ann.pk).count() == teams


@pytest.mark.parametrize("preset", PRESETS)
def test_honest_matches_end_before_the_warning(preset):
    results = islice(simulate([BOTS["greedy"]] * 2, PRESETS[preset], 1), 50)
    assert max(result.rolls for result in results) < 0.75 * length.limit(PRESETS[preset], 2)
