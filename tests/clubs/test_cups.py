"""A club's tournament comes before its evenings."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.tournaments import evenings, organising, screens
from games.tournaments.models import Tournament
from tests.clubs.test_evenings import Evening
from tests.people.test_sight import club_of
from tests.tournaments.holding import Event, crowd


def cup_of(time, club, players, **terms):
    return Event(time, players, club=club, visibility="private", **terms)


def largest(client, club):
    page = client.get(club.get_absolute_url()).text
    return re.findall(r'id="([\w-]+)" class="(?:button )?large"', page)


@pytest.mark.parametrize(
    ("minutes", "hours_old", "leads"),
    [(None, 23, True), (None, 25, False), (50, 25, True), (70, 1, False)],
)
def test_one_that_may_start_soon_leads_the_page_and_the_screen(
    time, client, minutes, hours_old, leads
):
    evening = Evening(time, 3)
    starts_at = minutes and timezone.now() + timedelta(minutes=minutes)
    cup = cup_of(time, evening.club, evening.people, start=False, starts_at=starts_at)
    made_at = timezone.now() - timedelta(hours=hours_old)
    Tournament.objects.filter(code=cup.code).update(created_at=made_at)
    client.force_login(evening.people[1])
    assert largest(client, evening.club) == ["to-event" if leads else "together"]
    assert screens.shown_on(screens.of(evening.club)) == (cup if leads else evening).now
    is_taken_along = "data-fixture" in client.get(evening.club.get_absolute_url()).text
    assert is_taken_along != leads


def test_while_it_runs_an_ordinary_member_begins_no_evening(time, client):
    owner, pupil, _other = people = crowd(3)
    cup = cup_of(time, club := club_of(*people), people)
    client.force_login(pupil)
    page = client.post(f"/clubs/{club.code}/together/", follow=True).text
    assert "Club night is under way. You can play together when it is over." in page
    assert ('id="together"' in page, evenings.running().exists()) == (False, False)
    assert largest(client, club) == ["to-event"]
    evening = evenings.begin(club.code, owner.pk)
    assert evenings.begin(club.code, pupil.pk) == evening
    assert screens.shown_on(screens.of(club)) == cup.now


def test_an_evening_seats_nobody_who_is_called_to_it_or_plays_in_it(time):
    evening = Evening(time, 6)
    cup = cup_of(time, evening.club, evening.people[:4])
    cup.arrive(*cup.tables()[0])
    [table] = evening.gather(*evening.people)
    assert {seat.user for seat in table.seats.all()} == set(evening.people[4:])


def test_its_podium_is_shown_before_an_evening_and_until_another_is_made(time):
    evening = Evening(time, 3)
    screen, cup = screens.of(evening.club), cup_of(time, evening.club, evening.people)
    earlier = cup_of(time, evening.club, evening.people, start=False)
    cup.play_out()
    assert (screens.shown_on(screen), cup.now.phase) == (cup.now, "finished")
    following = cup_of(time, evening.club, evening.people, start=False)
    assert screens.shown_on(screen) == following.now
    for planned in (earlier, following):
        planned.do(organising.cancel)
    time.run_for(seconds=screens.PODIUM_KEPT.seconds)
    assert screens.shown_on(screen) == evening.now
