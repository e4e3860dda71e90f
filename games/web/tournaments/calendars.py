"""A tournament as an iCalendar file. A newer file of it replaces an older one."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from icalendar import Calendar, Event

from games.tournaments.models import Phase, Tournament
from games.web.tournaments import clock_changes

LASTS = timedelta(hours=1)  # a guess, since the players decide


def of(tournament: Tournament, url: str) -> bytes:
    """Of a weekly series, give it the latest."""
    assert tournament.starts_at
    calendar = Calendar({"version": "2.0", "prodid": "-//Ludo//Tournaments//EN"})
    if tournament.weekly_at is None:
        events = [_event(tournament, url, dtstart=tournament.starts_at)]
    else:
        # In its own zone, so that it keeps its time on the clock when the clocks change.
        zone = ZoneInfo(tournament.zone)
        usual = datetime.combine(tournament.usual_day, tournament.weekly_at, zone)
        calendar.add_component(clock_changes.described(zone, usual.date()))
        is_last = tournament.started_at is not None  # or its start would have planned the next
        rule = {"freq": "weekly"} | ({"count": "1"} if is_last else {})
        events = [_event(tournament, url, dtstart=usual, rrule=rule)]
        if tournament.moved_from:
            moved = tournament.starts_at.astimezone(zone)
            events.append(_event(tournament, url, dtstart=moved, recurrence_id=usual))
    for event in events:
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _event(tournament: Tournament, url: str, **when: object) -> Event:
    event = Event()
    properties = {
        "uid": f"ludo-{tournament.series_code}",
        "sequence": tournament.edition,
        "dtstamp": timezone.now(),
        "duration": LASTS,
        "summary": tournament.name,
        "description": f"{tournament.description}\n{url}".strip(),
        "url": url,
        "status": "CANCELLED" if tournament.phase == Phase.CANCELLED else "CONFIRMED",
    }
    for name, value in (properties | when).items():
        event.add(name.replace("_", "-"), value)
    return event
