"""Telling sockets what has changed."""

from collections.abc import Iterable

from accounts import sockets


def group(match_id: int) -> str:
    return f"match.{match_id}"


def board(match_id: int, revision: int) -> None:
    sockets.after_commit(group(match_id), {"type": "match.changed", "revision": revision})


def calls(user_ids: Iterable[int | None]) -> None:
    """Have these users' pages look again at which tables want them."""
    for user_id in filter(None, user_ids):
        sockets.after_commit(sockets.group(user_id), {"type": "calls.changed"})
