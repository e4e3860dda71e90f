"""A match page's socket: actions come in as JSON, and boards go out as HTML."""

import json
import time
from enum import IntEnum
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts import sockets
from games.matches import play, push, snapshot
from games.matches.errors import RefusedError, StaleError
from games.matches.models import Match
from games.web import limits
from games.web.forms import read_action
from games.web.presenters import table

# A comment, so that htmx has nothing to swap.
PONG = "<!-- pong -->"


class Close(IntEnum):
    STAY_AWAY = 4000  # the only code after which a page does not reconnect
    LOGIN_ENDED = 4001


class MatchConsumer(AsyncWebsocketConsumer):
    revision = -1  # of the last board sent
    had_seat = False

    async def connect(self) -> None:
        self.gauge = limits.FloodGauge()
        self.groups: list[str] = []
        self.code: str = self.scope["url_route"]["kwargs"]["code"]
        self.session_key: str | None = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME)
        await self.accept()
        self.user_id = await database_sync_to_async(sockets.current_user_id)(self.session_key)
        try:
            match = await database_sync_to_async(snapshot.load)(self.code)
        except Match.DoesNotExist:
            await self._dismiss(_("There is no such match."), Close.STAY_AWAY)
        self.groups.append(push.group(match.match_id))
        if self.user_id:
            self.groups.append(sockets.group(self.user_id))
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        # Read again now that the group is joined, or a move made in between would be missed.
        await self._send_board()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = _decode(text_data)
            if message.get("action") != "ping":
                await self._act(read_action(message))
                return
            await self._send_board(unless=message.get("revision"))
        except StaleError:
            await self._send_board()
        except RefusedError as refusal:
            await self._notify(str(refusal))
        if self.gauge.overflows(time.monotonic()):
            flooding = _("This page sent too many messages. Reload it to carry on.")
            await self._dismiss(flooding, Close.STAY_AWAY)

    async def match_changed(self, message: dict[str, Any]) -> None:
        if message["revision"] > self.revision:
            await self._send_board(at_least=message["revision"])

    async def session_ended(self, message: dict[str, Any]) -> None:
        if message["session_key"] == self.session_key:
            await self._dismiss(_("You are logged out."), Close.LOGIN_ENDED)

    async def _act(self, action: play.Action) -> None:
        if self.user_id is None:
            raise RefusedError(_("You are watching this match. Log in to play."))
        if await database_sync_to_async(sockets.current_user_id)(self.session_key) != self.user_id:
            ended = _("This page’s login has ended or changed.")
            await self._dismiss(ended, Close.LOGIN_ENDED)
        await database_sync_to_async(play.submit)(self.code, self.user_id, action)

    async def _send_board(self, *, at_least: int | None = None, unless: object = None) -> None:
        """Send the board, or just a pong if the page says that it has this revision."""
        match = await database_sync_to_async(snapshot.load)(self.code, at_least=at_least)
        if match.revision == unless:
            await self.send(PONG)
            return
        await self.send(table.render(match, self.user_id))
        had_seat, self.had_seat = self.had_seat, match.player(self.user_id) is not None
        self.revision = match.revision
        if had_seat and not self.had_seat:
            await self._notify(_("You no longer have a seat at this table."))

    async def _notify(self, notice: str) -> None:
        await self.send(render_to_string("match/notice.html", {"notice": notice}))

    async def _dismiss(self, notice: str, code: Close) -> None:
        """Say why and close, reading nothing more of what the page has sent."""
        await self._notify(notice)
        await self.close(code.value)
        # This leaves the groups and raises StopConsumer.
        await self.websocket_disconnect(
            {"type": "websocket.disconnect", "code": code, "reason": ""}
        )


def _decode(text: str | None) -> dict[str, Any]:
    if text and len(text) > limits.MAX_MESSAGE_CHARACTERS:
        too_long = _("That message was refused: it is longer than %(limit)d characters.")
        raise RefusedError(too_long % {"limit": limits.MAX_MESSAGE_CHARACTERS})
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RefusedError(_("That message was refused: it is not a JSON object."))
    return message
