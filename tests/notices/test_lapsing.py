"""The banner offers nothing that is gone, and says nothing that is no longer so."""

from datetime import timedelta

import pytest

from games.clubs import members, owning
from games.matches import seating
from games.matches.choices import Lineup
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments import organising
from games.tournaments.models import Tournament
from tests.banners import banner
from tests.matches.playing import resign
from tests.notices.causing import challenge
from tests.notices.reading import unread
from tests.tournaments.holding import Event

OPENED = "has opened a table"


@pytest.fixture
def club(time, ann, bob):
    club = owning.create(ann.pk, {"name": "Family"})
    members.join(club.code, bob.pk, club.key)
    return club


@pytest.fixture
def table(club, time, ann, bob):
    table = members.start_table(club.code, ann.pk, Lineup.DUEL)
    time.run_for(minutes=1)
    assert OPENED in banner(bob.pk)
    return table


def test_a_clubs_table_leaves_the_banner_when_it_expires(table, time, bob):
    time.run_for(days=2)
    assert OPENED not in banner(bob.pk)


def test_a_clubs_table_leaves_the_banner_when_it_is_full(club, table, time, ann, bob, cat):
    members.join(club.code, cat.pk, club.key)
    seating.invite(table.code, ann.pk, cat)
    time.run_for(minutes=1)
    assert OPENED not in banner(bob.pk)


def test_a_clubs_offers_leave_the_banner_of_one_who_leaves_it(club, table, time, ann, bob):
    event = Event(time, [ann], start=False)
    Tournament.objects.update(club=club)
    inbox.tell([bob.pk], Kind.PLANNED, event.code, title="Cup")
    time.run_for(minutes=1)
    assert unread(bob) == ["Ann has opened a table in Family", "You can now join Cup"]
    members.leave(club.code, bob.pk)
    time.run_for(minutes=1)
    assert unread(bob) == []


def test_a_new_start_time_is_no_news_once_the_tournament_has_ended(time, ann, bob):
    event = Event(time, [ann, bob], start=False)
    event.do(organising.edit, {"starts_at": time.now + timedelta(hours=1)})
    time.run_for(minutes=1)
    assert unread(bob) == ["Club night has a new start time"]
    time.run_for(hours=2)
    assert unread(bob) == ["Club night is cancelled"]


def test_a_start_is_no_news_once_the_match_has_ended(time, seat, ann, bob):
    resign(seat(ann, bob), bob)
    time.run_for(minutes=1)
    assert "Your match has started" not in unread(ann)
    assert len(unread(ann)) == 1


def test_a_challenge_that_was_missed_stays_in_the_inbox(time, ann, bob):
    challenge(ann, bob)
    time.run_for(days=2)
    assert (unread(bob), "challenge" in banner(bob.pk)) == (["Ann has challenged you"], False)
