"""What a closing account leaves to others."""

from datetime import time as clock
from datetime import timedelta

import pytest
from django.contrib.auth import get_user

from accounts import name_only
from accounts.models import User
from games.clubs import members, owning
from games.clubs.models import Club
from tests.tournaments.holding import Event
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db

CLOSE = "/accounts/close/"


def club_of(owner, *others):
    club = owning.create(owner.pk, {"name": "Cousins"})
    for other in others:
        members.join(club.code, other.pk, club.key)
    return club


def weekly(time, organiser, club):
    terms = {"starts_at": time.now + timedelta(days=2), "weekly_at": clock(19), "zone": "UTC"}
    return Event(time, [organiser], start=False, club=club, **terms)


def close(client, user, **choices):
    client.force_login(user)
    return client.post(CLOSE, {"password": PASSWORD, **choices})


def test_the_owner_chooses_who_gets_the_club_and_its_weekly_tournament(client, time, ann, bob, cat):
    event = weekly(time, ann, club := club_of(ann, bob, cat))
    client.force_login(ann)
    page = client.get(CLOSE).text
    assert all(words in page for words in ("Cousins", f'value="{cat.pk}">Cat<', "Club night"))
    close(client, ann, **{club.code: cat.pk})
    assert (Club.objects.get().owner, event.now.organiser, event.now.phase) == (
        cat,
        cat,
        "upcoming",
    )


def test_a_members_weekly_tournament_goes_to_the_clubs_owner(client, time, ann, bob):
    event = weekly(time, bob, club_of(ann, bob))
    close(client, bob)
    assert (event.now.organiser, event.now.phase) == (ann, "upcoming")


def test_a_club_that_nobody_can_take_closes_only_once_that_was_said(client, ann):
    club = club_of(ann, name_only.create("Nani", ""))
    assert "Nobody in it can take it over" in close(client, ann).text
    assert (get_user(client), Club.objects.live().count()) == (ann, 1)
    close(client, ann, **{club.code: "no_heir"})
    assert not Club.objects.live()


def test_a_page_that_found_no_heir_closes_no_club_that_has_one_by_now(client, ann, bob):
    club = club_of(ann, bob)
    assert "Who gets your club" in close(client, ann, **{club.code: "no_heir"}).text
    assert (get_user(client), Club.objects.live().count()) == (ann, 1)


def test_a_page_whose_heir_has_left_closes_nothing(client, ann, bob, cat):
    club = club_of(ann, bob, cat)
    members.leave(club.code, bob.pk)
    assert "Your clubs have changed" in close(client, ann, **{club.code: bob.pk}).text
    assert get_user(client) == Club.objects.get().owner == ann


def test_the_page_names_the_tournaments_that_would_be_cancelled(client, time, ann):
    Event(time, [ann], start=False)
    client.force_login(ann)
    assert "Club night" in client.get(CLOSE).text.partition("will be cancelled")[2]


def test_the_last_admin_must_first_make_another(client, ann, bob):
    User.objects.filter(pk=ann.pk).update(is_superuser=True, is_staff=True)
    client.force_login(ann)
    assert "only admin" in client.get(CLOSE).text
    assert "only admin" in close(client, ann).text
    for rights in ({"is_active": "on"}, {"is_superuser": "on"}):
        assert "only admin" in client.post(f"/admin/accounts/user/{ann.pk}/change/", rights).text
    client.post(f"/admin/accounts/user/{bob.pk}/change/", {"is_active": "on", "is_superuser": "on"})
    close(client, ann)
    assert User.objects.get(is_superuser=True, is_active=True) == bob
