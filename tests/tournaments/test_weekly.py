from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.contrib.auth import get_user
from icalendar import Calendar

from games.clubs import members, owning
from games.matches.errors import RefusedError
from games.tournaments import entrants, weekly
from games.tournaments.models import Tournament
from tests.notices.reading import unread
from tests.tournaments.holding import Event
from tests.visitors import PASSWORD

LONDON = ZoneInfo("Europe/London")  # whose clocks skip from 1:00 to 2:00 on 28 March 2027


def starts():
    moments = Tournament.objects.order_by("pk").values_list("starts_at", flat=True)
    return [f"{moment.astimezone(LONDON):%d %H:%M}" for moment in moments]


@pytest.mark.parametrize(("at", "then"), [("18:00", "18:00"), ("01:30", "02:30")])
def test_it_keeps_its_local_time_through_daylight_saving_and_ends_if_nobody_comes(
    create, time, at, then
):
    create(at)
    for _week in range(5):
        time.run_for(days=7)
    assert starts() == [f"21 {at}", f"28 {then}", f"04 {at}", f"11 {at}"]


def test_its_start_plans_the_next_and_tells_its_players(create, client, time, bob, cat):
    create(plays="on", description="Bring cake.")
    first = Tournament.objects.get()
    for user in (bob, cat):
        entrants.join(first.code, user.pk)
    time.run_for(days=2)
    second = weekly.following(Tournament.objects.get(pk=first.pk))
    assert (second.description, second.entrants.count()) == ("Bring cake.", 0)
    assert "You can now join Sundays 28/03" in unread(bob)
    assert second.get_absolute_url() in client.get(first.get_absolute_url()).text


def test_a_weekly_one_needs_a_time(create):
    assert "needs a start time" in create(starts_at="").text


def test_its_calendar_file_repeats_in_its_own_zone_and_keeps_text_as_text(create, client):
    url = create(name="Tea, cake; END:VEVENT").url
    calendar = Calendar.from_ical(client.get(f"{url}event.ics").content)
    [event] = calendar.events
    assert (event["summary"], event["rrule"]["freq"]) == ("Tea, cake; END:VEVENT", ["WEEKLY"])
    assert event.start == datetime(2027, 3, 21, 18, tzinfo=LONDON)
    assert [zone.tz_name for zone in calendar.timezones] == [LONDON.key]


def test_a_clubs_tournament_is_for_its_members_who_are_told(create, ann, bob, cat):
    club = owning.create(ann.pk, {"name": "Family"})
    members.join(club.code, bob.pk, club.key)
    create(query=f"?club={club.code}", visibility="public")
    tournament = Tournament.objects.get(club=club, visibility="private")
    assert unread(bob) == ["You can now join Sundays 21/03"]
    with pytest.raises(RefusedError, match="members"):
        entrants.join(tournament.code, cat.pk)


def test_signing_up_from_its_page_joins_it_once(client, time, ann):
    event = Event(time, [ann], start=False)
    form = {"username": "Eve", "password1": PASSWORD, "next": event.url}
    assert "You have joined" in client.post("/accounts/signup/", form, follow=True).text
    entrants.leave(event.code, get_user(client).pk)
    assert 'id="join"' in client.get(event.url).text
