"""Choosing seats at a table that is waiting."""

from collections import Counter

import pytest

from games.engine import Rules
from games.lobby import pairing, rematches
from games.matches import score, seating
from games.matches.errors import RefusedError
from games.matches.models import Match
from tests.matches.playing import now, resign

TEAMS = Rules(teams=True)


def partner(match, user):
    return now(match).partner_of(now(match).player(user.pk)).name


def test_partners_are_chosen_and_who_rolls_first_is_drawn(seat, ann, bob, cat, dan):
    first = Counter()
    for _ in range(80):
        match = seat(ann, bob, cat, seats=4, rules=TEAMS)
        bobs = match.seats.get(user=bob).position
        for _tap in range(2):
            seating.move(match.code, cat.pk, bobs)
        seating.join(match.code, dan.pk)
        assert partner(match, ann) == "Cat"
        first[now(match).on_turn.name] += 1
        resign(match, ann)
    assert len(first) == 4  # by chance this fails once in two billion runs


def test_a_newcomer_takes_the_seat_that_they_tap_or_is_told_that_it_is_gone(seat, ann, bob, cat):
    match = seat(ann, seats=4, rules=TEAMS)
    seating.join(match.code, bob.pk, 3)
    with pytest.raises(RefusedError, match="just been taken"):
        seating.join(match.code, cat.pk, 3)
    seating.add_guest(match.code, ann.pk, "Mia")
    seating.add_bot(match.code, ann.pk, "greedy")
    assert (partner(match, ann), partner(match, bob)) == ("Mia", "Medium bot")


@pytest.mark.parametrize("position", ["4", "-1", "x", "", "9" * 30])
def test_there_is_no_seat_beyond_the_table(client, seat, ann, position):
    path = seat(ann, seats=4).get_absolute_url()
    client.force_login(ann)
    assert "no such seat" in client.post(f"{path}sit/", {"position": position}, follow=True).text


def test_a_stale_tap_moves_nobody_once_the_match_has_started(seat, ann, bob, cat):
    with pytest.raises(RefusedError, match="already started"):
        seating.move(seat(ann, bob, cat, seats=3).code, ann.pk, 1)


def test_a_rematch_keeps_the_teams_and_their_score(seat, ann, bob, cat, dan):
    match = seat(ann, bob, cat, dan, seats=4, rules=TEAMS)
    resign(match, dan)
    for user in (cat, ann, bob, dan):
        again = rematches.rematch(match.code, user.pk)
    assert partner(again, ann) == partner(match, ann) == "Bob"
    assert {one.player.name: one.wins for one in score.of(now(again))} == {
        "Ann": 1,
        "Bob": 1,
        "Cat": 0,
        "Dan": 0,
    }


def test_the_queue_for_teams_is_apart_from_that_for_four(ann, bob, cat, dan):
    def queue(user, lineup):
        pairing.enter(user.pk, pairing.find(lineup, "relaxed"), user.username)
        pairing.pair()

    for user, lineup in [(ann, "2v2"), (bob, "2v2"), (cat, "2v2"), (dan, "4")]:
        queue(user, lineup)
    assert not Match.objects.exists()
    queue(dan, "2v2")
    match = Match.objects.get()
    assert (match.teams, match.preset, match.stakes) == (True, "relaxed", "rated")
