"""Asking a polled socket that is on another process, since a proxy may send each request to any."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import uuid4

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers

from games.web.live.hubs import Message
from runtime import outages


async def ask(name: str, request: Any) -> Any:
    """This waits for ever if no process has that socket."""
    answers: asyncio.Queue[Message] = asyncio.Queue()
    async with _listening(reply_to := f"answer.{uuid4().hex}", answers.put_nowait):
        await _send(f"polled.{name}", {"request": request, "reply_to": reply_to})
        return await answers.get()


async def tell(name: str, request: Any) -> None:
    with suppress(*outages.ERRORS):
        await _send(f"polled.{name}", {"request": request, "reply_to": "nobody"})


@asynccontextmanager
async def answering(name: str, answer: Callable[[Any], Awaitable[Any]]) -> AsyncIterator[None]:
    async def reply(message: Message) -> None:
        with suppress(*outages.ERRORS):  # the page will notice the silence
            await _send(message["reply_to"], await answer(message["request"]))

    def hear(message: Message) -> None:
        _replying.add(task := asyncio.create_task(reply(message)))
        task.add_done_callback(_replying.discard)

    async with _listening(f"polled.{name}", hear):
        yield


_replying: set[asyncio.Task[None]] = set()  # the loop holds its tasks only weakly


async def _send(group: str, message: Message) -> None:
    await channel_layers[DEFAULT_CHANNEL_LAYER].group_send(group, message)


@asynccontextmanager
async def _listening(group: str, hear: Callable[[Message], None]) -> AsyncIterator[None]:
    layer = channel_layers[DEFAULT_CHANNEL_LAYER]
    with outages.subscribing():
        channel = await layer.new_channel()

    async def listen() -> None:
        while True:
            hear(await layer.receive(channel))

    listening = asyncio.create_task(listen())
    try:
        with outages.subscribing():
            await layer.group_add(group, channel)
        yield
    finally:
        listening.cancel()  # which is how the Redis layer is told to forget a channel
        with suppress(*outages.ERRORS), outages.subscribing():
            await layer.group_discard(group, channel)
