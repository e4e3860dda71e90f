"""A seat that is absent when a rated, paired or tournament match ends has forfeited."""

import re
from datetime import timedelta

import pytest

from games.engine import PRESETS
from games.flows import withdraw
from games.lobby import presence
from games.matches import absence, schedule
from games.matches.choices import Actor
from games.web.table import presenter as table
from tests.matches.playing import (
    actors,
    change,
    finish_turn,
    log_until,
    must_finish,
    now,
    play_for_real,
    play_on,
    red,
    resign,
    write_log,
)
from tests.ratings.standings import mismatches, points

QUICK = PRESETS["quick"]


@pytest.fixture
def last_move(time, seat, ann, bob, cat, dan):
    """A match in which the winning move is due."""

    def last_move(seats=2, *, rolled_by="player", **terms):
        terms = {"rated": True, "clock": "standard"} | terms
        match = seat(*[ann, bob, cat, dan][:seats], seats=seats, rules=QUICK, **terms)
        by_color = write_log(match, log_until(QUICK, seats, must_finish), rolled_by)
        return match, by_color.pop(now(match).log.state.turn), *by_color.values()

    return last_move


def lose_signal(match, seat, time, *, seconds_ago, **columns):
    seen_at = time.now - timedelta(seconds=seconds_ago)
    change(match, seat, connected=False, seen_at=seen_at, **columns)


def stay(*seats):
    presence.pages.update({seat.name: presence.Page(seat.user_id, (seat.pk,)) for seat in seats})


def places(*seats):
    return [type(seat).objects.get(pk=seat.pk).place for seat in seats]


@pytest.mark.parametrize("terms", [{"rated": True}, {"rated": False, "paired": True}])
def test_a_stand_in_does_not_win(last_move, time, client, terms):
    match, leader, other = last_move(**terms)
    change(match, leader, away_since=time.now)
    time.run_for(seconds=119)
    assert f"Waiting for {leader.name} to come back" in table.render(now(match), other.user_id)
    time.run_for(seconds=1)
    assert places(other, leader) == [1, 2]
    assert "Away too long" in client.get(match.get_absolute_url()).text.split("roster places")[1]


def test_a_tournaments_match_binds_though_it_is_not_rated(last_move, time):
    match, winner, stayed, away = last_move(3, rated=False)
    change(match, tournament_code="cup")
    change(match, away, away_since=time.now)
    play_on(match, 1)
    assert places(winner, stayed, away) == [1, 2, 3]
    assert now(match).player(away.user_id).walked_out_at


def test_the_result_says_how_the_places_were_decided(last_move, client):
    match, *_, away = last_move(4)
    change(match, away, away_since=match.started_at)
    play_on(match, 1)
    for page in (client.get(match.get_absolute_url()).text, table.render(now(match), None)):
        shown = re.findall(r"(\d) home · (\d+) square", page)
        figures = [(int(home), int(squares)) for home, squares in shown]
        assert len(figures) == 3
        assert figures == sorted(figures, reverse=True)
        assert "Away too long" in page
        assert "Places go by pawns home" in page


def test_whoever_is_back_in_time_makes_the_winning_move(last_move, time):
    match, leader, other = last_move()
    change(match, leader, away_since=time.now)
    time.run_for(seconds=119)
    absence.come_back(match.code, leader.user_id)
    time.tick()
    assert places(leader, other) == [1, 2]


def test_a_stand_in_still_wins_a_casual_match(last_move, time):
    match, leader, other = last_move(rated=False)
    change(match, leader, away_since=time.now)
    time.tick()
    assert places(leader, other) == [1, 2]


@pytest.mark.parametrize("comes_back", [True, False])
def test_the_clock_wins_for_a_closed_page_only_once_it_is_open_again(last_move, time, comes_back):
    match, leader, _ = last_move(rolled_by="clock")
    lose_signal(match, leader, time, seconds_ago=15, missed_turns=1)
    time.run_for(seconds=100)
    assert now(match).status == "playing"
    stay(*[leader] * comes_back)
    time.run_for(seconds=1)
    time.run_for(seconds=19)
    assert places(leader) == [1 if comes_back else 2]


def test_the_absent_are_placed_last_in_the_order_in_which_they_left(last_move, time):
    match, winner, stayed, closed, away = last_move(4)
    change(match, away, away_since=time.now - timedelta(seconds=100))
    lose_signal(match, closed, time, seconds_ago=60, missed_turns=1)
    play_on(match, 1)
    assert places(winner, stayed, closed, away) == [1, 2, 3, 4]
    last = match.events.order_by("-seq").values_list("kind", "actor")[:3]
    assert list(last) == [("move", "player"), ("resign", "clock"), ("resign", "clock")]


@pytest.mark.parametrize(("seconds", "missed"), [(59, 1), (100, 0)])
def test_a_short_loss_of_signal_or_one_that_cost_no_turn_forfeits_nothing(
    last_move, time, seconds, missed
):
    match, _, unlucky, _ = last_move(3)
    lose_signal(match, unlucky, time, seconds_ago=seconds, missed_turns=missed)
    play_on(match, 1)
    assert now(match).status == "finished"
    assert not match.events.filter(kind="resign").exists()


@pytest.fixture
def begun(time, seat, ann, bob):
    play_for_real(match := seat(ann, bob, rated=True))
    return match


def leave(match, user, time):
    change(match, match.seats.get(user=user), away_since=time.now, missed_turns=2)


@pytest.mark.parametrize("actor", [Actor.PLAYER, Actor.STAFF])
def test_whoever_resigns_loses_though_the_other_is_away(begun, time, ann, bob, actor):
    leave(begun, bob, time)
    withdraw.from_everything(ann.pk, actor)
    time.tick()
    assert (points(ann), points(bob), mismatches()) == (1491, 1509, [])


def test_whoever_resigns_while_away_is_not_said_to_have_forfeited(begun, time, bob):
    leave(begun, bob, time)
    resign(begun, bob)
    assert actors(begun)[-1] == "player"


def test_with_everyone_away_the_first_to_have_left_forfeits(begun, time, client, ann, bob):
    for user in (ann, bob):
        leave(begun, user, time)
        time.skip_to(time.now + timedelta(minutes=5))
    time.tick()
    assert (points(ann), points(bob), mismatches()) == (1491, 1509, [])
    client.force_login(bob)
    assert "(away too long)" in client.get("/matches/").text


@pytest.mark.parametrize(("clock", "actor"), [("standard", "clock"), ("no_rush", "auto")])
def test_on_a_short_clock_auto_roll_stops_for_a_closed_page(time, seat, ann, bob, clock, actor):
    match = seat(ann, bob, rated=True, clock=clock)
    finish_turn(match)
    time.run_for(seconds=12)
    finish_turn(match)
    absence.set_auto_roll(red(match).user_id, True)
    assert schedule.next_duty(now(match)).actor == actor
    stay(red(match))
    seq = now(match).log.seq
    time.run_for(seconds=1)
    time.tick()
    assert actors(match)[seq] == "auto"
