import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The stock layer, with two costs taken off every message."""

    _swept_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Without a task for each member, since nothing here has to wait."""
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        """Once a minute, since it walks every channel and group."""
        if (now := time.monotonic()) > self._swept_at + 60:
            self._swept_at = now
            super()._clean_expired()  # type: ignore[misc]
