"""Cancelling or moving a weekly tournament is for one week or for all, as its organiser says."""

from datetime import UTC, datetime, timedelta

import pytest

from games.clubs import members, owning
from games.notices.models import Notice
from games.tournaments import entrants, organising, progress
from games.tournaments.models import Tournament
from games.upkeep.prune import prune
from tests.notices.reading import unread
from tests.tournaments.test_weekly import starts
from tests.web.tournaments.test_stale_pages import filled_in


def coming():
    return list(Tournament.objects.filter(phase="upcoming"))


@pytest.fixture(params=["upcoming", "running"])
def week(request, create, time, bob, cat):
    create(plays="on")
    first = Tournament.objects.get()
    for user in (bob, cat):
        entrants.join(first.code, user.pk)
    if request.param == "running":
        time.skip_to(first.starts_at)
        time.tick()
    return Tournament.objects.get(pk=first.pk, phase=request.param)


def cancel(client, week, **form):
    return client.post(f"{week.get_absolute_url()}cancel/", form, follow=True).text


def move(client, to, **more):
    url = f"{coming()[0].get_absolute_url()}manage/"
    form = filled_in(client.get(url).context["form"]) | {"starts_at": f"2027-03-{to}"}
    return client.post(url, form | {"utc_offset": 0} | more)


def test_cancelling_one_week_leaves_the_next(client, week, bob):
    for _tap in range(2):
        page = cancel(client, week, scope="week")
    assert (starts(), len(coming())) == (["21 18:00", "28 18:00"], 1)
    assert "See next week" in page
    assert {"Sundays 21/03 is cancelled", "You can now join Sundays 28/03"} <= set(unread(bob))


@pytest.mark.parametrize("earlier", [{}, {"scope": "week"}])
def test_cancelling_the_series_leaves_no_week_and_says_so(client, week, ann, bob, earlier):
    cancel(client, week, **earlier)  # in another tab
    assert "will not be held again" in cancel(client, week, scope="series")
    assert not Tournament.objects.open().exists()
    told = "Sundays will not be held again"
    assert (told in unread(bob), told in unread(ann)) == (True, False)


def test_cancelling_without_saying_which_does_nothing(client, week):
    assert "This week only" in client.get(f"{week.get_absolute_url()}manage/").text
    assert "Choose this week only, or every week." in cancel(client, week)
    assert Tournament.objects.get(pk=week.pk).is_open


@pytest.mark.parametrize(("scope", "then"), [("week", "28 18:00"), ("series", "29 20:00")])
def test_a_move_is_for_this_week_or_for_every_week(create, client, time, scope, then):
    create()
    assert "Choose this week only" in move(client, "22T20:00").text
    for to in ("20T09:00", "22T20:00"):
        move(client, to, scope=scope)
    move(client, "22T20:00", clock="standard")
    time.run_for(days=4)
    assert starts() == ["22 20:00", then]


def test_one_week_cannot_be_moved_past_the_next(create, client):
    create()
    assert "before next week" in move(client, "28T18:00", scope="week").text
    assert starts() == ["21 18:00"]


def test_a_club_learns_that_its_series_has_ended_for_want_of_players(create, time, ann, bob):
    club = owning.create(ann.pk, {"name": "Family"})
    members.join(club.code, bob.pk, club.key)
    create(query=f"?club={club.code}")
    for _week in range(4):
        time.run_for(days=7)
    assert all("Sundays will not be held again" in unread(user) for user in (ann, bob))


def test_a_thin_weeks_page_outlasts_its_notice_and_leads_to_the_coming_week(create, client, time):
    url = create().url
    for _week in range(3):
        time.run_for(days=7)
        prune()
    assert Notice.objects.filter(key=url.split("/")[2]).exists()
    assert coming()[0].get_absolute_url() in client.get(url).text
    time.skip_to(datetime(2027, 3, 21, tzinfo=UTC) + timedelta(days=200))
    prune()
    assert client.get(url).status_code == 200


def test_a_moderators_words_hold_for_the_coming_week_too(week):
    with progress.changing(week.code) as locked:
        organising.reword(locked, {"name": "Cup"})
    assert [one.name for one in coming()] == ["Cup"]


def test_unticking_the_repeat_tells_the_regulars_that_the_series_ends(client, week, bob):
    url = f"{coming()[0].get_absolute_url()}manage/"
    client.post(url, filled_in(client.get(url).context["form"]) | {"weekly": ""})
    assert "Sundays will not be held again" in unread(bob)
