"""Answering from memory what a crowd asks for all at once: static files, and /healthz."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from ludoproject.server.backpressure import Application
from ludoproject.server.request_queue import is_light

HEALTH_SECONDS = 0.25
MAX_FILE_BYTES = 256 * 1024
MAX_BYTES = 8 * 1024 * 1024
# All else that these answers can depend on. With Range or If-…, Django answers as usual.
VARIED_BY = (b"host", b"accept-encoding", b"x-forwarded-proto")
# No browser asks whether a hashed file has changed, and on a first visit these add up to 1 kB.
NEEDLESS = (b"etag", b"last-modified", b"referrer-policy")

Answer = list[dict[str, Any]]  # its ASGI messages


def remembered(application: Application) -> Application:
    files: LRUCache[object, Answer] = LRUCache(MAX_BYTES, lambda answer: _size(answer) + 1024)
    health: TTLCache[object, Answer] = TTLCache(64, HEALTH_SECONDS)
    locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def remembering_application(scope: Any, receive: Any, send: Any) -> None:
        path, headers = scope["path"], dict(scope["headers"])
        is_plain = not any(name.startswith((b"if-", b"range")) for name in headers)
        if not (is_light(path) and scope["method"] == "GET" and is_plain):
            await application(scope, receive, send)
            return
        key = (path, *map(headers.get, VARIED_BY))
        memory = health if path == "/healthz" else files
        async with locks.setdefault(key, asyncio.Lock()):
            if (answer := memory.get(key)) is None:
                answer = await _ask(application, scope, receive)
                if answer and (memory is health or _never_changes(answer)):
                    memory[key] = answer = _lighter(answer)
        for message in answer:
            await send(message)

    return remembering_application


async def _ask(application: Application, scope: Any, receive: Any) -> Answer:
    """Empty if the asker has left before the end of it."""
    answer: Answer = []

    async def keep(message: dict[str, Any]) -> None:
        answer.append(message)

    await application(scope, receive, keep)
    if len(answer) < 2 or answer[-1].get("more_body"):
        return []
    body = b"".join(message.get("body", b"") for message in answer)
    return [answer[0], {"type": "http.response.body", "body": body}]


def _never_changes(answer: Answer) -> bool:
    headers = {name.lower(): value for name, value in answer[0]["headers"]}
    is_hashed = b"immutable" in headers.get(b"cache-control", b"")
    return is_hashed and _size(answer) <= MAX_FILE_BYTES


def _lighter(answer: Answer) -> Answer:
    start, body = answer
    kept = [pair for pair in start["headers"] if pair[0].lower() not in NEEDLESS]
    return [start | {"headers": kept}, body]


def _size(answer: Answer) -> int:
    return len(answer[1]["body"])
