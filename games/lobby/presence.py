"""The pages that are open on this process. The runner tells the database, for every process."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.chat import rooms
from games.lobby.models import Ticket
from games.matches import attendance, next_table, timing
from games.notices import inbox
from games.tournaments import sightings
from runtime.sql import among

# A page says every 10 seconds that it is in view. A frozen one says nothing, yet stays connected.
LOOK_LASTS = timedelta(seconds=15)


class Page(NamedTuple):
    """Being connected holds a seat or a place in a queue. Only looking silences news."""

    user_id: int
    seat_ids: tuple[int, ...] = ()  # their own at this table, and their guests'
    code: str = ""  # of the match or the tournament that it shows
    looks_until: datetime | None = None
    shows_until: datetime | None = None  # on a screen, though nobody may have touched it lately
    watched_id: int | None = None  # the match, if they have no seat at it and it binds nobody


# By the channel of each page's socket. Consumers keep it up to date.
pages: dict[str, Page] = {}


def online() -> QuerySet[User]:
    """Those who let it be known."""
    recently = timezone.now() - timing.TO_DISCONNECT
    return User.objects.filter(seen_at__gt=recently, is_active=True, hides_online=False)


def look(name: str, *, is_looking: bool, is_visible: bool = False) -> None:
    if page := pages.get(name):
        until = timezone.now() + LOOK_LASTS
        pages[name] = page._replace(
            looks_until=until if is_looking else None,
            shows_until=until if is_looking or is_visible else None,
        )


def in_view() -> set[tuple[int, str]]:
    """Who is looking at which match or tournament."""
    now = timezone.now()
    return {
        (page.user_id, page.code)
        for page in pages.copy().values()
        if page.code and page.looks_until and page.looks_until > now
    }


def record() -> None:
    now = timezone.now()
    open_now = pages.copy()  # the event loop may change it meanwhile
    outdated = Q(seen_at=None) | Q(seen_at__lte=now - timing.SIGHTING_LASTS)
    user_ids = {page.user_id for page in open_now.values()}
    User.objects.filter(outdated, pk__in=among(user_ids)).update(seen_at=now)
    Ticket.objects.filter(outdated, channel__in=among(open_now)).update(seen_at=now)
    attendance.note_players({pk for page in open_now.values() for pk in page.seat_ids})
    attendance.note_spectators(
        {(p.watched_id, p.user_id) for p in open_now.values() if p.watched_id}
    )
    rooms.let_in_spectators({page.watched_id for page in open_now.values() if page.watched_id})
    attendance.start_attended_rematches()
    next_table.replace_absent_hosts()
    inbox.witness(in_view())
    showing = (page for page in open_now.values() if page.code and (page.shows_until or now) > now)
    sightings.note({(page.user_id, page.code) for page in showing})
