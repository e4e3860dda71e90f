from collections.abc import Mapping
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.models import SiteSettings
from games.tournaments import progress, snapshot
from games.tournaments.models import Tournament
from games.web.chat.consumer import watch_chat
from games.web.live import hubs
from games.web.live.consumer import PageConsumer
from games.web.live.socket import Close
from games.web.tournaments import presenter
from runtime import lanes


class Event(NamedTuple):
    read: snapshot.TournamentSnapshot
    playing: dict[int | None, str]
    audience: frozenset[int] | None
    site: SiteSettings
    drawn_in: set[str]  # languages


class Events(hubs.Topic[str, Event]):
    """By the tournament's code."""

    poll_seconds = 2
    rest_seconds, max_rest_seconds = 0.25, 1

    def group(self, key: str) -> str:
        return progress.group(key)

    def changes(self, known: Mapping[str, Event | None]) -> Mapping[str, Event]:
        fresh, site = {}, SiteSettings.read()
        for code in Tournament.objects.filter(code__in=known).values_list("code", flat=True):
            read, event = snapshot.load(code), known[code]
            now = Event(read, read.playing(), read.tournament.audience(), site, set())
            if event is None or event[:3] != now[:3] or event.site.sign_up != site.sign_up:
                fresh[code] = now
        return fresh


EVENTS = Events()


class TournamentConsumer(PageConsumer):
    admits_visitors = True
    outline: list[str] | None = None  # what the page has around the regions

    async def watch_own_parts(self) -> None:
        if not await self.watch(EVENTS, self.route["code"], self._show_event):
            await self.dismiss(_("There is no such tournament."), Close.STAY_AWAY)
        if code := self.route.get("chat"):
            await watch_chat(self, code)

    async def _show_event(self, event: Event | None) -> None:
        if event is None:
            return
        if event.audience is not None and self.user_id not in event.audience:
            await self.say(render_to_string("clubs/shut_out.html"))
            await self.send_away("", Close.STAY_AWAY)
            return
        if self.language not in event.drawn_in:
            # A large one takes long enough to draw that tables would notice.
            await lanes.READS.run(presenter.for_everyone, event.read)
            event.drawn_in.add(self.language)
        table_code = event.playing.get(self.user_id) if self.user_id else None
        drawn = presenter.render(event.read, self.user_id, table_code, event.site)
        await self.show("own", drawn.own)
        outline, regions = drawn.pieces[::2], drawn.pieces[1::2]
        if outline == self.outline:
            await self.show("event", *regions)
        else:
            self.outline, self.shown["event"] = outline, tuple(regions)
            await self.say(drawn.whole)
