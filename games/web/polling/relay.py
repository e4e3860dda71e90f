"""Asking a polled socket that is on another process, since a proxy may send each request to any."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from typing import Any
from uuid import uuid4

from runtime import sockets


async def ask(name: str, request: Any) -> Any:
    """This waits for ever if no process has that socket."""
    answers: asyncio.Queue[Any] = asyncio.Queue()
    with sockets.listening(reply_to := f"answer.{uuid4().hex}", answers.put):
        tell(name, request, reply_to)
        return await answers.get()


def tell(name: str, request: Any, reply_to: str = "nobody") -> None:
    sockets.send(f"polled.{name}", {"request": request, "reply_to": reply_to})


def answering(name: str, answer: Callable[[Any], Awaitable[Any]]) -> AbstractContextManager[None]:
    async def reply(message: dict[str, Any]) -> None:
        sockets.send(message["reply_to"], await answer(message["request"]))

    return sockets.listening(f"polled.{name}", reply)
