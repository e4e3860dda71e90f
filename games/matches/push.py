"""Telling a match's sockets that it has changed."""

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import transaction


def group(match_id: int) -> str:
    return f"match.{match_id}"


def after_commit(match_id: int, revision: int) -> None:
    """Only then, so that nobody sees what a crash could still take back."""
    send = async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)
    message = {"type": "match.changed", "revision": revision}
    transaction.on_commit(lambda: send(group(match_id), message), robust=True)
