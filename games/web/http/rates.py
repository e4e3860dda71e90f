"""How often one caller may do each thing. docs/reference/routes.md states these for hosts."""

import time
from enum import Enum, unique
from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext
from limits import parse, storage, strategies

from games.matches.errors import RefusedError

_storage = (
    storage.RedisStorage(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)
    if settings.REDIS_URL
    else storage.MemoryStorage()
)
_limiter = strategies.MovingWindowRateLimiter(_storage)


@unique  # or equal limits would be one counter
class Rate(Enum):
    API = "120/minute"  # by address
    DOWNLOAD = "60/minute"  # of single records, by account or else by address
    EXPORT = "10/hour"  # of all of one's matches, or of one's data
    REVIEW = "20/10 minutes"  # that nobody has asked for before, by account or else by address
    COACH = "90/minute"  # hints, and verdicts on moves
    CHAT = "6/15 seconds"
    CHAT_SWITCH = "10/minute"
    CHALLENGE = "30/10 minutes"  # each puts a banner on someone's pages
    ASKING = "20/5 minutes"  # at a table: for a seat, a pause or an end, and nudges
    REQUEST = "60/hour"  # to be a friend, or to join a club
    CLUB_TABLE = "10/10 minutes"  # each calls every member
    REPORT = "12/hour"
    NEWCOMER = "200/hour"  # name-only accounts, by address, which several classes may share
    NAME = "6/hour"  # changes of one's display name
    PASSWORD = "5/5 minutes"  # to close an account

    def wait(self, caller: object) -> int:
        """Count one use and return 0, or return the seconds until there is room for one."""
        limit, key = parse(self.value), (self.name, str(caller))
        if _limiter.hit(limit, *key):
            return 0
        return max(ceil(_limiter.get_window_stats(limit, *key).reset_time - time.time()), 1)

    def require_room(self, caller: object) -> None:
        """Count one use, or raise RefusedError."""
        if minutes := ceil(self.wait(caller) / 60):
            too_many = ngettext(
                "You have sent many of these. Please send this one in %(minutes)d minute.",
                "You have sent many of these. Please send this one in %(minutes)d minutes.",
                minutes,
            )
            raise RefusedError(too_many % {"minutes": minutes})


def too_many(request: HttpRequest, seconds: int) -> HttpResponse:
    response = render(request, "429.html", {"minutes": ceil(seconds / 60)}, status=429)
    response["Retry-After"] = seconds
    return response
