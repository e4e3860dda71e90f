"""The threads on which sockets use the database. A move never queues behind anything but moves."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar, TypeVarTuple

from channels.db import database_sync_to_async
from django.db import close_old_connections
from django.utils import translation

from runtime import lateness, sockets

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

MAX_WAITING = 1000


class BusyError(Exception):
    """Too many are waiting already. Nothing was done."""


class Lane:
    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._waiting = 0

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        if self._waiting >= MAX_WAITING:
            raise BusyError
        self._waiting += 1
        try:
            with lateness.someone_waits():
                if not sockets.server_loop:  # the caller's own thread may hold a transaction
                    return await database_sync_to_async(work)(*arguments)
                # A copied context does not carry Django's language to another thread.
                in_language = translation.override(translation.get_language())(work)
                job = self._thread.submit(copy_context().run, _tidily, in_language, arguments)
                return await asyncio.wrap_future(job)
        finally:
            self._waiting -= 1


def _tidily(work: Callable[[*Arguments], Result], arguments: tuple[*Arguments]) -> Result:
    try:
        return work(*arguments)
    finally:
        close_old_connections()  # a broken one is dropped, and a pooled one goes back


MOVES = Lane("moves")
READS = Lane("reads")
TICKETS = Lane("tickets")  # apart, since a write may wait for a lock
