from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from games.chat import company, rooms
from games.chat.models import Message, TextChoice
from games.matches import snapshot
from games.matches.models import Match, Seat
from games.web.chat.presenter import Talk
from games.web.live import hubs
from games.web.live.consumer import PageConsumer
from games.web.live.socket import Close
from runtime import lanes
from runtime.sql import among


class Talks(hubs.Topic[str, Talk]):
    """By the match's code."""

    rest_seconds = 0.05
    heeds_blocks = True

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
                "guest_of",
                "since",
                "match__status",
                "match__stakes",
                "match__by_name",
            ),
            company.listeners()
            .filter(theirs)
            .values_list(  # type: ignore[misc]
                "match__code",
                "is_here",
                "user__username",
                "user__display_name",
                "user__avatar",
                "user__name_only",
            ),
            TextChoice.objects.filter(theirs).values_list("match__code", "user", "wanted"),
        )
        for code, last in rooms.said_at_other_tables(known).items():
            marks[code] |= {last}
        changed = [code for code, talk in known.items() if not talk or talk.mark != marks[code]]
        fresh = Talk.at(changed) if changed else {}
        return {code: replace(talk, mark=marks[code]) for code, talk in fresh.items()}


TALKS = Talks()


async def watch_chat(page: PageConsumer, code: str) -> None:
    """Keep the page's chat box up to date. One who is alone with bots has none, until company."""

    async def show(talk: Talk | None) -> None:
        if talk and page.user_id and ("chat" in page.shown or talk.is_for(page.user_id)):
            await page.show("chat", *talk.render(page.user_id, page.apart))

    if page.user_id:
        await page.watch(TALKS, code, show)


class ReplayConsumer(PageConsumer):
    """Of a replay, only the chat is live."""

    async def watch_own_parts(self) -> None:
        try:
            match = await lanes.READS.run(snapshot.load, self.route["code"])
        except Match.DoesNotExist:
            await self.dismiss(_("There is no such match."), Close.STAY_AWAY)
        await watch_chat(self, match.code)
