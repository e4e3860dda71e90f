from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from games.chat import rooms
from games.chat.models import Message, TextChoice
from games.matches import snapshot
from games.matches.models import Match, Seat
from games.matches.snapshot import Snapshot
from games.web.chat.presenter import Talk, is_offered
from games.web.live import hubs, lanes
from games.web.live.consumer import PageConsumer
from games.web.live.socket import Close
from runtime.sql import among


class Talks(hubs.Topic[str, Talk]):
    """By the match's code."""

    rest_seconds = 0.05

    def group(self, key: str) -> str:
        return rooms.group(key)

    def changes(self, known: Mapping[str, Talk | None]) -> Mapping[str, Talk]:
        theirs = Q(match__code__in=among(known))
        said = Message.objects.filter(theirs).values_list("match__code")
        marks = hubs.marks(
            said.annotate(Max("pk"), Count("pk"), hiding=Count("pk", filter=Q(hidden=True))),
            # A spectator has no seat, by which a new name would show.
            said.values_list(
                "match__code", "author__username", "author__display_name", "author__avatar"
            ).distinct(),
            Seat.objects.filter(theirs).values_list(
                "match__code",
                "user__username",
                "user__display_name",
                "user__name_only",
                "match__status",
            ),
            TextChoice.objects.filter(theirs).values_list("match__code", "user", "wanted"),
        )
        changed = [code for code, talk in known.items() if not talk or talk.mark != marks[code]]
        fresh = Talk.at(changed) if changed else {}
        return {code: replace(talk, mark=marks[code]) for code, talk in fresh.items()}


TALKS = Talks()


class ChatConsumer(PageConsumer):
    """A replay's socket, and the part of a table's that is not the board."""

    talk: Talk | None = None  # None while the page has no chat

    async def watch_own_parts(self) -> None:
        try:
            match = await lanes.READS.run(snapshot.load, self.route["code"])
        except Match.DoesNotExist:
            await self.dismiss(_("There is no such match."), Close.STAY_AWAY)
        await self.watch_chat(match)

    async def watch_chat(self, match: Snapshot) -> None:
        if is_offered(match, self.user_id):
            await self.watch(TALKS, match.code, self._show_chat)

    async def blocks_changed(self) -> None:
        await self._show_chat(self.talk)

    async def _show_chat(self, talk: Talk | None) -> None:
        self.talk = talk
        if talk and self.user_id:
            await self.show("chat", talk.render(self.user_id, self.apart))
