"""Matches that are voided, end level, or have a player in them who was removed."""

import pytest

from games.flows.void import set_void
from games.matches import play
from games.matches.choices import Actor
from games.tournaments import entrants, organising
from games.tournaments.models import Slot
from tests.matches.playing import now, resign
from tests.notices.causing import open_page
from tests.notices.reading import unread
from tests.tournaments.holding import Event, crowd

pytestmark = pytest.mark.usefixtures("_audited")


@pytest.mark.parametrize("terms", [{}, {"format": "league", "rounds": 1}])
def test_a_voided_match_of_the_present_round_is_played_again(time, terms):
    event = Event(time, crowd(4), **terms)
    (cheat, victim), _ = event.tables()
    event.play(cheat, victim)
    voided = event.match_of(cheat)
    set_void(voided.code, True)
    event.wait()
    assert Slot.objects.called([cheat.pk, victim.pk]).filter(arrived=False, place=None).count() == 2
    event.play(victim, cheat)
    set_void(voided.code, False)
    event.play_out()
    assert event.places()[victim] < event.places()[cheat]


def test_a_voided_match_stands_once_the_next_round_is_drawn(time):
    event = Event(time, crowd(4))
    first = event.tables()
    event.play(*first[0])
    voided = event.match_of(first[0][0])
    event.play(*first[1])
    set_void(voided.code, True)
    event.wait()
    assert event.tables() == [[first[0][0], first[1][0]]]


def end_level(event, table):
    event.arrive(*table)
    play.stop(now(event.match_of(table[0])), Actor.CLOCK)
    event.wait()


def test_a_level_match_of_a_knockout_sends_the_better_seed_on_and_the_page_says_why(client, time):
    event = Event(time, crowd(4))
    (better, worse), _ = event.tables()
    end_level(event, [better, worse])
    client.force_login(worse)
    page = client.get(event.url).text
    assert all(words in page for words in ("If a match ends level", "match ended level", "Goes on"))
    assert "You lost" not in page
    while tables := event.tables():
        end_level(event, tables[0])
    assert (event.places()[better], sorted(event.places().values())) == (1, [1, 2, 3, 3])


def test_a_level_match_of_a_league_is_worth_half_a_win(client, time):
    event = Event(time, crowd(4), format="league", rounds=1)
    end_level(event, event.tables()[0])
    event.play_out()
    rows = client.get(f"/api/v1{event.url}").json()["standings"]
    assert [(row["points"], row["wins"]) for row in rows] == [(6, 1), (3, 0), (3, 0), (0, 0)]


def test_a_removed_player_resigns_a_casual_match(time):
    event = Event(time, crowd(4), format="league", rounds=1)
    (removed, other), second = event.tables()
    event.arrive(removed, other)
    event.do(organising.remove, removed)
    event.play(*second)
    assert (event.now.phase, event.match_of(other).seats.get(place=1).user) == ("finished", other)


def test_nobody_waits_for_a_rated_match_between_removed_players(time):
    event = Event(time, crowd(4), rated=True, preset="master")
    stalling, (winner, loser) = event.tables()
    event.arrive(*stalling)
    for player in stalling:
        event.do(organising.remove, player)
    event.play(winner, loser)
    assert (event.places()[winner], event.match_of(stalling[0]).status) == (1, "playing")


def test_nor_for_one_that_only_they_are_left_in(time):
    event = Event(time, players := crowd(3), rated=True, seat_count=4)
    event.arrive(*players)
    for player in players[1:]:
        event.do(organising.remove, player)
    event.wait()
    assert event.now.phase == "running"
    resign(event.match_of(players[0]), players[0])
    event.wait(20)
    assert event.places()[players[0]] == 1


def test_its_organiser_and_those_who_did_not_win_learn_that_it_is_over(time):
    organiser, removed, *players = everyone = crowd(6)
    event = Event(time, everyone, start=False)
    entrants.leave(event.code, organiser.pk)
    event.do(organising.remove, removed)
    event.do(organising.start)
    event.play_out()
    told = {one for one in everyone if "Club night is over. See the results" in unread(one)}
    assert told == {organiser, *(one for one in players if event.places()[one] > 1)}


def test_whoever_looks_at_its_page_needs_no_news_that_it_is_over(time):
    event = Event(time, players := crowd(4), seat_count=4)
    open_page(players[1], event.now)
    event.play(*players)
    event.wait(20)
    told = [one for one in players if "Club night is over. See the results" in unread(one)]
    assert told == players[2:]
