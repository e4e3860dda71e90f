"""Pushing a message to a group of sockets, such as all of one user's, on every process."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import Context
from threading import Lock

from django.db import transaction

from runtime import processes
from runtime.processes import Message

Hear = Callable[[Message], Coroutine[None, None, None]]

EVERYONE = "everyone"
CHANGED: Message = {"type": "changed"}  # has a hub read its subject again

server_loop: asyncio.AbstractEventLoop | None = None
_listeners: dict[str, dict[Hear, asyncio.AbstractEventLoop]] = {}  # by group
_unheard: dict[asyncio.AbstractEventLoop, list[tuple[Hear, Message]]] = {}
_tasks: set[asyncio.Task[None]] = set()  # a loop holds its tasks only weakly
_lock = Lock()


def group(user_id: int) -> str:
    return f"user.{user_id}"


def after_commit(to_group: str, message: Message) -> None:
    """Only then, so that nobody sees what a crash could still take back."""
    transaction.on_commit(lambda: send(to_group, message), robust=True)


def send(to_group: str, message: Message) -> None:
    """From any thread. Listeners share the message, and must not change it."""
    send_here(to_group, message)
    processes.tell(to_group, message)


def send_here(to_group: str, message: Message) -> None:
    with _lock:
        for hear, loop in _listeners.get(to_group, {}).items():
            if loop not in _unheard:  # waking it costs more than a push, so the rest go with this
                loop.call_soon_threadsafe(_deliver, loop, context=Context())
            _unheard.setdefault(loop, []).append((hear, message))


@contextmanager
def listening(to_group: str, hear: Hear) -> Iterator[None]:
    """Each message is heard in a task of its own."""
    with _lock:
        _listeners.setdefault(to_group, {})[hear] = asyncio.get_running_loop()
    try:
        yield
    finally:
        with _lock:
            del _listeners[to_group][hear]
            if not _listeners[to_group]:
                del _listeners[to_group]


def start(work: Coroutine[None, None, None]) -> None:
    """In a task that nobody waits for."""
    _tasks.add(task := asyncio.create_task(work))
    task.add_done_callback(_tasks.discard)


def _deliver(loop: asyncio.AbstractEventLoop) -> None:
    with _lock:
        unheard = _unheard.pop(loop)
    for hear, message in unheard:
        start(hear(message))
