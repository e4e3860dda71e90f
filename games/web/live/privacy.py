"""Whether visitors are outside, which an admin can change. A player's inbox says it of them."""

from collections.abc import Mapping

from accounts.models import SiteSettings
from games.web.live.hubs import Topic


class Privacy(Topic[None, bool]):
    """It has one hub."""

    poll_seconds = 4

    def changes(self, known: Mapping[None, bool | None]) -> Mapping[None, bool]:
        return {None: bool(SiteSettings.read().outsiders([None]))}


PRIVACY = Privacy()
