"""A time zone as a calendar file describes it.

icalendar would list the dates on which the clocks change. Outlook ignores those, and reads only
yearly rules such as "the last Sunday of March" (MS-OXCICAL 2.1.3.1.1.19.2.2).
"""

from bisect import bisect
from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from icalendar import Timezone, TimezoneDaylight, TimezoneStandard

YEARS = 10
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


class Change(NamedTuple):
    at: datetime  # on the clock before it, with no zone
    before: timedelta
    after: timedelta

    @property
    def rules(self) -> set[str]:
        """The ways to name its day: the fourth Sunday of a month may be the last too."""
        day, weekday = self.at.day, WEEKDAYS[self.at.weekday()]
        is_last = day + 7 > monthrange(self.at.year, self.at.month)[1]
        return {f"{nth}{weekday}" for nth in (-1 if is_last else 0, (day + 6) // 7) if nth}


def described(zone: ZoneInfo, since: date) -> Timezone:
    """Most zones have two rules or none. An irregular one gets each for the years that it fits."""
    start = datetime(since.year - 1, 1, 1, tzinfo=UTC)
    changes = list(_changes(zone, start))
    whole = Timezone({"tzid": zone.key})
    if not changes or changes[0].at.year >= since.year:
        offset = _offset(zone, start)
        whole.add_component(_observance(Change(start.replace(tzinfo=None), offset, offset)))
    while changes:
        run = _yearly_run(changes)
        first, last = run[0], run[-1]
        rule = {"freq": "yearly", "bymonth": first.at.month, "byday": min(_shared_rules(run))}
        goes_on = last.at.year == start.year + YEARS
        observance = _observance(first)
        observance.add("rrule", rule if goes_on else rule | {"count": len(run)})
        whole.add_component(observance)
        changes = [change for change in changes if change not in run]
    return whole


def _observance(change: Change) -> TimezoneDaylight | TimezoneStandard:
    observance = TimezoneDaylight() if change.after > change.before else TimezoneStandard()
    observance.add("dtstart", change.at)
    observance.add("tzoffsetfrom", change.before)
    observance.add("tzoffsetto", change.after)
    return observance


def _yearly_run(changes: list[Change]) -> list[Change]:
    """The first, and those that follow it year after year by one rule."""
    run = changes[:1]
    for change in changes[1:]:
        last = run[-1]
        is_alike = change[1:] == last[1:] and change.at.time() == last.at.time()
        is_next = (change.at.year, change.at.month) == (last.at.year + 1, last.at.month)
        if is_alike and is_next and _shared_rules([*run, change]):
            run.append(change)
    return run


def _shared_rules(run: list[Change]) -> set[str]:
    return set.intersection(*(change.rules for change in run))


def _changes(zone: ZoneInfo, start: datetime) -> Iterator[Change]:
    days = (start.replace(year=start.year + YEARS + 1) - start).days
    for day, next_day in pairwise(start + timedelta(days=number) for number in range(days)):
        before, after = _offset(zone, day), _offset(zone, next_day)
        if before != after:
            minutes = [day + timedelta(minutes=number) for number in range(24 * 60 + 1)]
            at = minutes[bisect(minutes, False, key=lambda one: _offset(zone, one) == after)]
            yield Change((at + before).replace(tzinfo=None), before, after)


def _offset(zone: ZoneInfo, moment: datetime) -> timedelta:
    return moment.astimezone(zone).utcoffset() or timedelta()
