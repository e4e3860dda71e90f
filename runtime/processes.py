"""Passing pushes to the site's other processes, through Redis. A lost one only makes pages late.

All share one group of the channel layer, and those that come close together share a message,
since a message and its echo take as much CPU as storing a move.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.conf import settings

from runtime import outages

Message = dict[str, Any]

GROUP = "processes"
# After each message, so that a busy process sends few. On a quiet one, a push leaves at once.
REST_SECONDS = 0.05
# Then an empty one leaves, so that the log tells of an outage and of its end on a quiet site too.
QUIET_SECONDS = 1

_NAME = uuid4().hex
_outbox: deque[tuple[str, Message]] = deque()
_has_pushes = asyncio.Event()
_loop: asyncio.AbstractEventLoop | None = None


def tell(group: str, message: Message) -> None:
    """A server's threads do not wait for Redis. A command has no loop to leave it to."""
    if _loop:
        _outbox.append((group, message))
        if not _has_pushes.is_set():
            _loop.call_soon_threadsafe(_has_pushes.set)
    elif settings.REDIS_URL:
        async_to_sync(_publish)([(group, message)])


async def keep_telling() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(QUIET_SECONDS):
                await _has_pushes.wait()
        _has_pushes.clear()
        await _publish([_outbox.popleft() for _ in range(len(_outbox))])
        await asyncio.sleep(REST_SECONDS)


async def keep_hearing(hear: Callable[[str, Message], None]) -> None:
    """Once it has subscribed, the layer does so again by itself after an outage."""
    layer = channel_layers[DEFAULT_CHANNEL_LAYER]
    while True:
        # The last is asyncio's, when the layer reconnects while it is asked to subscribe.
        with suppress(*outages.ERRORS, RuntimeError):
            await layer.group_add(GROUP, channel := await layer.new_channel())
            break
        await asyncio.sleep(QUIET_SECONDS)
    while True:
        heard = await layer.receive(channel)
        if heard["from"] != _NAME:
            for group, message in heard["pushes"]:
                hear(group, message)


async def _publish(pushes: list[tuple[str, Message]]) -> None:
    layer = channel_layers[DEFAULT_CHANNEL_LAYER]
    try:
        await layer.group_send(GROUP, {"from": _NAME, "pushes": pushes})
    except outages.ERRORS as error:
        outages.redis.met(error)
    else:
        outages.redis.over()
