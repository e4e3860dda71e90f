from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.web.live import hubs
from games.web.live.socket import RELOAD, Close, Socket
from games.web.screens import presenter
from games.web.screens.presenter import Show


class Shows(hubs.Topic[str, Show]):
    """By the screen's key. It takes no pushes, so a busy table costs no more than a slow one."""

    poll_seconds = 1.5

    def changes(self, known: Mapping[str, Show | None]) -> Mapping[str, Show | None]:
        shows = {key: presenter.read(key) for key in known}
        # One with a clock is shown again, for its minutes.
        return {
            key: one for key, one in shows.items() if one != known[key] or (one and one.ends_at)
        }


SHOWS = Shows()


class ScreenConsumer(Socket):
    """Not a PageConsumer, which would lead the screen of someone who is logged in to a table."""

    door = ""

    async def opened(self) -> None:
        if not await self.watch(SHOWS, self.route["key"], self._show):
            await self.dismiss(_("This screen’s link has been replaced."), Close.STAY_AWAY)

    async def _show(self, show: Show | None) -> None:
        # Only a page's own request knows the address for its QR code.
        if show is None or self.door not in ("", show.door):
            await self.say(RELOAD)
        if show:
            self.door = show.door
            await self.show("screen", *presenter.regions(show))
