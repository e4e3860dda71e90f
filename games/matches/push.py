"""Telling sockets, and the background loop, what has changed."""

from collections.abc import Iterable
from threading import Event

from django.db import transaction

from runtime import processes, sockets

# Spares this process's loop the wait for its next poll. Nothing is lost if it goes unheard.
alarm = Event()


def group(code: str) -> str:
    return f"match.{code}"


def board(code: str, revision: int) -> None:
    sockets.after_commit(group(code), {"revision": revision, "is_entry": False})


def entry(code: str, revision: int) -> None:
    """Once it is committed. This process hears of it from the writer."""
    processes.tell(group(code), {"revision": revision, "is_entry": True})


def due_now() -> None:
    transaction.on_commit(alarm.set)


def calls(user_ids: Iterable[int | None]) -> None:
    """Have these users' pages look again at which tables want them."""
    for user_id in filter(None, user_ids):
        sockets.after_commit(sockets.group(user_id), sockets.CHANGED)
