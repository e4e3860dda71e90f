"""What day it is, for a player or a club. Where no time zone is known, UTC holds."""

from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest
from django.utils import timezone

NAME_LENGTH = 64
UTC = ZoneInfo("UTC")


def named(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def of_viewer(request: HttpRequest) -> ZoneInfo | None:
    """The time zone that static/site/times.js has left in a cookie, if there is such a zone."""
    return named(request.COOKIES.get("zone", ""))


def day(zone: ZoneInfo | None, moment: datetime | None = None) -> date:
    """Today's date there, or that of another moment."""
    return timezone.localdate(moment, zone or UTC)


def midnight(zone: ZoneInfo | None, of_day: date) -> datetime:
    """When a day begins there."""
    return datetime(of_day.year, of_day.month, of_day.day, tzinfo=zone or UTC)


@cache
def of_places() -> frozenset[str]:
    """The names to choose from, such as Asia/Dhaka."""
    return frozenset(name for name in available_timezones() if "/" in name and "Etc/" not in name)
