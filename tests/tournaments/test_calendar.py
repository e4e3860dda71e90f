from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar, Timezone

from games.web.tournaments import clock_changes
from tests.tournaments.test_series import cancel, coming, move
from tests.tournaments.test_weekly import LONDON


def events(client, url):
    return Calendar.from_ical(client.get(f"{url}event.ics").content).events


def test_each_change_to_a_series_gives_a_later_file_of_the_same_event(create, client, time):
    url = create().url
    changes = [
        lambda: None,
        lambda: move(client, "21T19:00", scope="series"),
        lambda: cancel(client, coming()[0], scope="week"),
        lambda: time.run_for(days=9),
        lambda: cancel(client, coming()[0], scope="series"),
    ]
    files = []
    for change in changes:
        change()
        files += events(client, url)
    sequences = [event["sequence"] for event in files]
    assert (sequences, len({event["uid"] for event in files})) == (sorted(set(sequences)), 1)
    assert [event.start.day for event in files] == [21, 21, 28, 4, 4]
    assert [event["status"] for event in files] == [*["CONFIRMED"] * 4, "CANCELLED"]


def test_a_week_that_alone_is_moved_is_an_exception_to_the_rule(create, client):
    url = create().url
    move(client, "22T20:00", scope="week")
    series, moved = events(client, url)
    assert series.start == moved["recurrence-id"].dt == datetime(2027, 3, 21, 18, tzinfo=LONDON)
    assert (moved.start, "rrule" in moved) == (datetime(2027, 3, 22, 20, tzinfo=LONDON), False)


def test_its_zone_has_the_two_yearly_rules_that_outlook_reads(create, client):
    file = client.get(f"{create().url}event.ics").text
    rules = [line for line in file.splitlines() if line.startswith(("RRULE:FREQ=Y", "RDATE"))]
    assert sorted(rules) == [f"RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH={n}" for n in (10, 3)]


@pytest.mark.parametrize(
    "name",
    [
        "America/New_York",
        "Australia/Lord_Howe",
        "Europe/Dublin",
        "Asia/Kolkata",
        "UTC",
        "Africa/Cairo",
        "Africa/Casablanca",
        "America/Santiago",
        "Asia/Jerusalem",
    ],
)
def test_a_described_zone_keeps_the_real_ones_time_for_years(name):
    real = ZoneInfo(name)
    text = clock_changes.described(real, date(2027, 3, 21)).to_ical()
    described = Timezone.from_ical(text).to_tz(lookup_tzid=False)
    for days in range(9 * 365):
        noon = datetime(2027, 3, 21, 12, tzinfo=UTC) + timedelta(days=days)
        assert noon.replace(tzinfo=described).utcoffset() == noon.replace(tzinfo=real).utcoffset()
