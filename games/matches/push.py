"""Telling sockets what has changed."""

from collections.abc import Iterable

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import transaction

from accounts import sockets


def group(match_id: int) -> str:
    return f"match.{match_id}"


def board(match_id: int, revision: int) -> None:
    after_commit(group(match_id), {"type": "match.changed", "revision": revision})


def calls(user_ids: Iterable[int | None]) -> None:
    """Have these users' pages look again at which tables want them."""
    for user_id in filter(None, user_ids):
        after_commit(sockets.group(user_id), {"type": "calls.changed"})


def after_commit(to_group: str, message: dict[str, object]) -> None:
    """Only then, so that nobody sees what a crash could still take back."""
    send = async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)
    transaction.on_commit(lambda: send(to_group, message), robust=True)
