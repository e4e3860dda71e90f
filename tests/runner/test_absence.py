import pytest

from games.lobby import presence
from games.matches import absence, revisions, schedule, seating
from games.matches.errors import RefusedError
from games.web.table import presenter as table
from tests.matches.playing import actors, finish_turn, now, play_on, red, resign
from tests.runner.time import miss_a_turn, run_out


def test_after_two_missed_turns_a_stand_in_plays_at_once_until_the_owner_is_back(fast, time):
    miss_a_turn(fast, time)
    assert red(fast).away_since is None
    miss_a_turn(fast, time)
    assert red(fast).away_since == time.now
    time.tick()
    assert (actors(fast)[-1], now(fast).on_turn.color) == ("bot", "yellow")
    page = table.render(now(fast), red(fast).user_id)
    assert "Take my seat back" in page
    assert "A bot played" in page

    finish_turn(fast)
    absence.come_back(fast.code, red(fast).user_id)
    seq = now(fast).log.seq
    time.run_for(seconds=6.9)
    assert now(fast).log.seq == seq
    assert ">Roll<" in table.render(now(fast), red(fast).user_id)


def test_missed_turns_count_only_in_a_row(fast, time):
    miss_a_turn(fast, time)
    finish_turn(fast)
    finish_turn(fast)
    miss_a_turn(fast, time)
    assert (red(fast).missed_turns, red(fast).away_since) == (1, None)


def test_auto_roll_does_not_hide_an_absence(fast, time):
    finish_turn(fast)
    finish_turn(fast)
    absence.set_auto_roll(red(fast).user_id, True)
    while not red(fast).away_since:
        if now(fast).on_turn.color == "red":
            run_out(fast, time)
        else:
            finish_turn(fast)
    assert now(fast).status == "playing"


@pytest.mark.parametrize("clock", ["no_rush", "fast"])
def test_a_player_lets_a_bot_play_their_own_seat(time, seat, ann, bob, clock):
    match = seat(ann, bob, clock=clock)
    for _ in range(2):
        absence.stand_in(match.code, red(match).user_id, red(match).pk)
    time.tick()
    assert set(actors(match)) == {"bot"}


def test_the_host_of_a_casual_match_hands_over_the_disconnected_and_nobody_else_can(
    time, seat, ann, bob, cat
):
    match = seat(ann, bob, cat, seats=3)
    strangers = seat(ann, bob, clock="standard", paired=True)
    bobs = match.seats.get(user=bob).pk
    presence.pages["bob's phone"] = presence.Page(bob.pk, (bobs,))
    time.run_for(seconds=20)
    with pytest.raises(RefusedError):
        absence.stand_in(match.code, ann.pk, bobs)

    presence.pages.clear()
    time.run_for(seconds=12)
    assert "Let a bot play for Bob" in table.render(now(match), ann.pk)
    with pytest.raises(RefusedError):
        absence.stand_in(match.code, cat.pk, bobs)
    absence.stand_in(match.code, ann.pk, bobs)
    assert now(match).player(bob.pk).away_since
    assert absence.can_stand_in_for(now(strangers), ann.pk) == []


def test_a_player_who_reconnects_is_shown_as_connected_again(time, seat, ann, bob):
    match = seat(ann, bob)
    time.run_for(seconds=12)
    assert not now(match).player(bob.pk).connected
    presence.pages["bob's phone"] = presence.Page(bob.pk, (match.seats.get(user=bob).pk,))
    time.run_for(seconds=1)
    assert now(match).player(bob.pk).connected


def test_a_casual_match_with_every_person_away_waits_and_expires_after_a_week(time, seat, ann, bob):
    match = seat(ann, bob, seats=3, clock="fast")
    seating.add_bot(match.code, ann.pk, "greedy")
    time.run_for(seconds=2 * (37 + 7))
    seq = now(match).log.seq
    assert "Paused" in table.render(now(match), ann.pk)
    time.run_for(days=6.99)
    assert (now(match).status, now(match).log.seq) == ("playing", seq)
    time.run_for(days=0.01)
    ended = now(match)
    assert (ended.status, ended.reason, ended.log.seq) == ("aborted", "abandoned", seq)
    assert ended.revealed_secret
    assert not match.seats.exclude(place=None, walked_out_at=None).exists()


def test_a_paused_match_goes_on_when_one_person_is_back(fast, time):
    time.run_for(days=2)
    absence.come_back(fast.code, red(fast).user_id)
    time.tick()
    finish_turn(fast)
    time.tick()
    assert (actors(fast)[-1], now(fast).on_turn.color) == ("bot", "red")


@pytest.mark.parametrize("absent", ["red", "yellow"])
def test_a_no_show_aborts_a_paired_match_with_no_result(paired, time, absent):
    if absent == "yellow":
        finish_turn(paired)
    time.run_for(seconds=29.9)
    assert now(paired).status == "playing"
    time.run_for(seconds=0.1)
    assert (now(paired).status, now(paired).reason) == ("aborted", "no_show")
    assert [seat.color for seat in paired.seats.exclude(walked_out_at=None)] == [absent]
    assert not paired.seats.exclude(place=None).exists()
    assert "did not come" in table.render(now(paired), None)
    with pytest.raises(RefusedError, match="is over"):
        resign(paired, red(paired).user)


def test_a_first_roll_that_wins_the_race_with_the_abort_saves_the_match(paired, time):
    time.stop_for(seconds=30)
    seen = now(paired)
    play_on(paired, 1)
    revisions.call_off_if_unchanged(seen, schedule.next_duty(seen))
    assert now(paired).status == "playing"


@pytest.fixture
def red_is_away(paired, time):
    finish_turn(paired)
    finish_turn(paired)
    miss_a_turn(paired, time)
    miss_a_turn(paired, time)


def test_staying_away_from_a_paired_match_forfeits(paired, red_is_away, time):
    time.run_for(seconds=100)
    finish_turn(paired)
    time.run_for(seconds=19.9)
    assert now(paired).status == "playing"
    time.run_for(seconds=0.1)
    last = paired.events.latest("seq")
    assert (last.kind, last.actor, last.seat) == ("resign", "clock", red(paired))
    assert (red(paired).place, red(paired).walked_out_at) == (2, time.now)
    assert "was away too long, and lost" in table.render(now(paired), None)


def test_coming_back_in_time_saves_the_forfeit(paired, red_is_away, time):
    time.run_for(seconds=119)
    absence.come_back(paired.code, red(paired).user_id)
    time.run_for(seconds=10)
    assert now(paired).status == "playing"
