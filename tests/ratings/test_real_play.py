import pytest

from games.engine import Move, Roll
from games.flows.settle import settle
from games.flows.void import set_void
from games.lobby import conduct, rematches
from games.matches import play
from games.matches.choices import Actor
from games.ratings import careers, ledger
from games.ratings.models import WinCount
from games.web.table import presenter as table
from tests.matches.evening import told
from tests.matches.playing import finish_turn, now, red, resign, write_log
from tests.ratings.standings import everything, mismatches, points


def other_than_red(match):
    return match.seats.exclude(color="red").get().user


@pytest.mark.parametrize("turns", [0, 1])
def test_a_match_given_up_before_the_losers_first_roll_is_not_rated(seat, client, ann, bob, turns):
    match = seat(ann, bob, rated=True)
    for _ in range(turns):
        finish_turn(match)
    loser = other_than_red(match)
    assert "a loss in your rating" not in table.render(now(match), loser.pk)
    resign(match, loser)
    settle(match.code)
    assert (now(match).stakes, everything(), mismatches()) == ("unplayed", (set(),) * 3, [])
    assert "given up before play began" in client.get(match.get_absolute_url()).text
    assert rematches.rematch(match.code, ann.pk).stakes == "rated"


def test_giving_up_early_costs_the_loser_and_earns_the_winner_nothing(seat, client, ann, bob):
    match = seat(ann, bob, rated=True)
    finish_turn(match)
    assert "a loss in your rating" in table.render(now(match), red(match).user_id)
    resign(match, red(match).user)
    settle(match.code)
    assert (points(red(match).user), points(other_than_red(match))) == (1491, 1500)
    assert "Gains no points" in client.get(match.get_absolute_url()).text
    before = everything()
    set_void(match.code, True), set_void(match.code, False), ledger.rebuild()
    assert (everything(), WinCount.objects.count(), mismatches()) == (before, 0, [])


def test_the_audit_finds_a_real_win_that_earned_nothing(won, ann, bob):
    won(ann, bob).seats.filter(user=ann).update(spared=True)
    assert "earns nothing, but there was real play" in mismatches()[0]


def test_dodging_a_paired_opponent_is_a_walk_out(seat, ann, bob):
    match = seat(ann, bob, rated=True, paired=True)
    resign(match, bob)
    settle(match.code)
    assert [len(conduct.recent_walk_outs(user.pk)) for user in (ann, bob)] == [0, 1]


@pytest.mark.parametrize("rated", [False, True])
def test_a_stop_before_real_play_is_no_loss_for_whoever_is_behind(seat, ann, bob, rated):
    match = seat(ann, bob, rated=rated)
    first, second = now(match).log.state.colors
    write_log(
        match, [Roll(first, 6), Move(first, 0), Roll(first, 1), Move(first, 0), Roll(second, 1)]
    )
    play.stop(now(match), Actor.STAFF)
    settle(match.code)
    assert sorted(match.seats.values_list("place", flat=True)) == [1, 2]
    for user in (ann, bob):
        assert careers.record(user.pk).played == 0
        assert "match.aborted" in told(user)
    assert everything() == (set(),) * 3
