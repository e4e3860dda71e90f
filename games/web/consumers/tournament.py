import asyncio
from typing import Any

from channels.db import database_sync_to_async
from django.utils.translation import gettext as _

from games.tournaments import progress, sheet
from games.tournaments.models import Tournament
from games.web.consumers.page import Close, PageConsumer
from games.web.presenters import tournament


class TournamentConsumer(PageConsumer):
    revision = -1  # of what was last sent

    async def opened(self) -> None:
        self.tournament_code = self.route["code"]
        # No group's name may be as long as any address, so the code is checked first.
        await self._load()
        await self.listen_to(progress.group(self.tournament_code))

    async def pinged(self, message: dict[str, Any]) -> None:
        await self.tournament_changed(message)
        await super().pinged(message)

    async def calls_changed(self, message: dict[str, Any]) -> None:
        # The start of one's own match should not wait for the runner's announcement.
        await self.tournament_changed(message)
        await super().calls_changed(message)

    async def tournament_changed(self, message: dict[str, Any]) -> None:
        read = await self._load()
        if read.tournament.revision != self.revision:
            self.revision = read.tournament.revision
            # A large one takes long enough to draw that tables would notice.
            own, shared = await asyncio.to_thread(tournament.render, read, self.user_id)
            await self.show("own", own)
            await self.show("event", shared)

    async def _load(self) -> sheet.Sheet:
        try:
            read = await database_sync_to_async(sheet.load)(self.tournament_code)
        except Tournament.DoesNotExist:
            await self.dismiss(_("There is no such tournament."), Close.STAY_AWAY)
        return read
