"""One hub for each thing that pages on this process watch. It is read once for all of them.

A push only makes a hub look sooner. It looks every few seconds anyway, so a lost push heals.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from itertools import groupby
from time import monotonic
from typing import Any, Generic, NamedTuple, TypeVar

from django.utils import translation

from runtime import lanes, lateness, outages, sockets

logger = logging.getLogger(__name__)

Key = TypeVar("Key")
State = TypeVar("State")
Message = dict[str, Any]

# For this long a crowd is served without a break. Then whatever else has come in gets its turn.
SLICE_SECONDS = 0.003


class Watcher(NamedTuple):
    """One page's interest in one hub."""

    language: str
    show: Callable[[Any], Awaitable[None]]  # gets each state


class Hub(Generic[Key, State]):
    def __init__(self, key: Key) -> None:
        self.key = key
        self.state: State | None = None
        self.watchers: set[Watcher] = set()
        self.arriving: dict[Watcher, asyncio.Future[None]] = {}
        self.listening = ExitStack()

    def change(self, state: State) -> None:
        """Its watchers are told in a task of their own, so that a crowd holds up no other hub."""
        self.state = state
        sockets.start(self.tell(self.watchers))

    async def tell(self, watchers: Iterable[Watcher]) -> None:
        """Give them the state as it is when their turn comes.

        The calling task is left in the last one's language.
        """
        rested_at = monotonic()
        in_order = sorted(watchers, key=lambda watcher: watcher.language)
        with lateness.someone_waits():
            for language, readers in groupby(in_order, lambda watcher: watcher.language):
                translation.activate(language)
                for watcher in readers:
                    if watcher in self.watchers:
                        await self._tell_one(watcher)
                    if monotonic() > rested_at + SLICE_SECONDS:
                        await asyncio.sleep(0)
                        rested_at = monotonic()

    async def _tell_one(self, watcher: Watcher) -> None:
        try:
            await watcher.show(self.state)
        except Exception:
            logger.exception("Cannot draw a page. The others get theirs.")


class Topic(ABC, Generic[Key, State]):
    """A kind of thing that is watched. All its hubs are read together, in a few queries."""

    poll_seconds: float = 5
    rest_seconds: float = 0  # between reads, so that a burst of changes becomes one
    max_rest_seconds = 0.15
    heeds_blocks = False  # whether a page is drawn again when its user blocks or is blocked

    def __init__(self) -> None:
        self.hubs: dict[Key, Hub[Key, State]] = {}
        self._stale: set[Key] = set()
        self._reading: asyncio.Task[None] | None = None

    @abstractmethod
    def changes(self, known: Mapping[Key, State | None]) -> Mapping[Key, State | None]:
        """Read those that are no longer as known. None is one that is unread, or is gone."""

    def group(self, key: Key) -> str | None:
        """Where its pushes are sent."""
        return None

    def is_newer(self, state: State, known: State) -> bool:
        return True

    async def heard(self, hub: Hub[Key, State], message: Message) -> None:
        if message == sockets.CHANGED:
            self.refresh(hub.key)

    def refresh(self, key: Key) -> None:
        self._stale.add(key)
        self._alarm.set()

    async def join(self, key: Key, watcher: Watcher) -> State | None:
        """Return once the watcher has been shown a state that is no older than this call."""
        if not self.hubs:
            self._alarm = asyncio.Event()
            self._reading = asyncio.create_task(self._keep_reading())
        if (hub := self.hubs.get(key)) is None:
            hub = self.hubs[key] = Hub(key)
            if group := self.group(key):
                hub.listening.enter_context(sockets.listening(group, partial(self.heard, hub)))
        shown = hub.arriving[watcher] = asyncio.get_running_loop().create_future()
        self.refresh(key)
        await shown
        return hub.state

    def leave(self, key: Key, watcher: Watcher) -> None:
        hub = self.hubs[key]
        hub.watchers.discard(watcher)
        if shown := hub.arriving.pop(watcher, None):
            shown.cancel()
        if not (hub.watchers or hub.arriving):
            del self.hubs[key]
            hub.listening.close()
            if not self.hubs and self._reading:
                self._reading.cancel()

    async def _keep_reading(self) -> None:
        poll_at = monotonic() + self.poll_seconds
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(poll_at - monotonic()):
                    await self._alarm.wait()
            self._alarm.clear()
            keys, self._stale = self._stale & self.hubs.keys(), set()
            if monotonic() >= poll_at:
                keys, poll_at = set(self.hubs), monotonic() + self.poll_seconds
            began = monotonic()
            await self._read([self.hubs[key] for key in keys])
            # A read costs much the same for one hub as for fifty. So the busier the process is,
            # the longer it lets them gather.
            await asyncio.sleep(
                max(self.rest_seconds, min(3 * (monotonic() - began), self.max_rest_seconds))
            )

    async def _read(self, hubs: list[Hub[Key, State]]) -> None:
        arrivals = {hub: list(hub.arriving) for hub in hubs if hub.arriving}
        try:
            fresh = await lanes.READS.run(self.changes, {hub.key: hub.state for hub in hubs})
        except Exception as error:
            if not isinstance(error, outages.ERRORS):
                logger.exception("Cannot read what pages watch. It will be tried again.")
            for hub, arrived in arrivals.items():
                for shown in filter(None, map(hub.arriving.get, arrived)):
                    if not shown.done():
                        shown.set_exception(lanes.BusyError())
            return
        with lateness.someone_waits():
            for hub in hubs:
                if hub in arrivals or hub.key in fresh:
                    await self._update(hub, fresh.get(hub.key, hub.state), arrivals.get(hub, []))
                    await asyncio.sleep(0)

    async def _update(
        self, hub: Hub[Key, State], state: State | None, arrived: list[Watcher]
    ) -> None:
        changed = state is not hub.state and (
            state is None or hub.state is None or self.is_newer(state, hub.state)
        )
        if changed:
            hub.state = state
        waiting = {one: hub.arriving.pop(one) for one in arrived if one in hub.arriving}
        hub.watchers.update(waiting)
        try:
            await hub.tell(hub.watchers if changed else waiting)
        finally:
            for shown in waiting.values():
                if not shown.done():
                    shown.set_result(None)


def marks(*queries: Iterable[tuple[Any, ...]]) -> defaultdict[Any, frozenset[object]]:
    """Rows by their first column: a cheap sign of whether a dearer read would find anything new."""
    found = defaultdict(set)
    for number, rows in enumerate(queries):
        for row in rows:
            found[row[0]].add((number, row))
    return defaultdict(frozenset, {key: frozenset(rows) for key, rows in found.items()})
