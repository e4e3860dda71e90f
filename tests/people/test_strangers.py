from importlib import import_module

import pytest
from django.apps import apps

from accounts import name_only
from games.chat import rooms
from games.clubs import members, owning
from games.engine import Rules
from games.lobby import challenges, rematches
from games.matches import tables
from games.matches.choices import Lineup
from games.matches.errors import RefusedError
from games.matches.models import Match
from tests.people.test_sight import club_of
from tests.tournaments.holding import Event

DUEL = tables.Terms(Rules(), 2)


def league_match(time, club, *players):
    league = Event(time, players, format="league", club=club, visibility="private")
    league.arrive(*players)
    time.run_for(seconds=2)
    return Match.objects.get(tournament_code=league.code)


def test_a_stranger_who_challenges_by_name_cannot_type_until_both_allow_it(ann, bob):
    match = challenges.challenge(ann.pk, DUEL, bob)
    rooms.choose_text(match, ann.pk, True)
    with pytest.raises(RefusedError, match="Only phrases"):
        rooms.say(match, ann.pk, text="Where do you live?")
    rooms.choose_text(match, bob.pk, True)
    assert rooms.say(match, ann.pk, text="Hello")


@pytest.mark.parametrize("is_open", [False, True])
def test_members_are_strangers_only_in_an_open_club(time, ann, bob, cat, is_open):
    club = club_of(ann, bob, cat, is_open=is_open)
    for match in (league_match(time, club, ann, bob, cat), challenges.challenge(ann.pk, DUEL, bob)):
        assert match.among_strangers == is_open
        assert rooms.enter(match, match.host_id).can_type != is_open


def test_strangers_from_a_tournament_are_strangers_in_their_rematch(won, ann, bob):
    match = won(ann, bob, visibility="private")
    Match.objects.update(tournament_code="cup")
    assert rematches.rematch(match.code, ann.pk).among_strangers


@pytest.mark.parametrize("is_open", [False, True])
def test_an_upgrade_leaves_an_open_clubs_tournament_among_strangers(seat, ann, bob, is_open):
    seat(ann, bob)
    Match.objects.update(tournament_code="cup", club_id=club_of(ann, is_open=is_open).pk)
    import_module("games.chat.migrations.0004_strangers_in_open_clubs").mark(apps, None)
    assert Match.objects.get().among_strangers == is_open


def test_closing_an_open_clubs_door_makes_its_members_no_less_strangers(time, ann, bob, cat):
    owning.edit(club := club_of(ann, bob, cat, is_open=True), {"is_open": False})
    for match in (league_match(time, club, ann, bob, cat), challenges.challenge(ann.pk, DUEL, bob)):
        assert match.among_strangers


def test_a_club_that_a_child_joined_by_link_cannot_be_opened_to_all(ann):
    with pytest.raises(RefusedError, match="must stay by link"):
        owning.edit(club_of(ann, name_only.create("Mia", "")), {"is_open": True})


def test_a_removed_members_rematch_is_not_the_clubs(won, ann, bob):
    club, matches = club_of(ann, bob), [won(ann, bob), won(ann, bob)]
    Match.objects.update(club_id=club.pk)
    assert rematches.rematch(matches[0].code, bob.pk).club_id == club.pk
    owning.remove(club, bob.pk)
    assert rematches.rematch(matches[1].code, bob.pk).club_id is None


def test_a_table_that_waits_as_its_club_is_opened_is_among_strangers(ann):
    members.start_table((club := club_of(ann)).code, ann.pk, Lineup.DUEL)
    owning.edit(club, {"is_open": True})
    assert Match.objects.get().among_strangers
