"""A browser's tab. It takes its files and its socket from the page, and its timing from the script.

tests/browser/test_crowd_clients.py checks that a real tab sends the same.
"""

import asyncio
import re
from collections.abc import Callable
from html import unescape
from random import random
from time import monotonic

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Origin

from benchmarks.requests import Http
from tests.screen import WAIT, Screen
from tests.site import ROOT

_SCRIPT = "".join(
    (ROOT / "static" / name).read_text() for name in ("http/network.js", "live/connection.js")
)
SECONDS = {name: int(ms) / 1000 for name, ms in re.findall(r"const (\w+)_MS = (\d+);", _SCRIPT)}
HEARTBEAT = '{"action":"ping","looking":true,"visible":true}'
STAY_AWAY = 4000
PATIENCE_SECONDS = 120
DOWN = (OSError, EOFError, WebSocketException)


def files_of(html: str) -> set[str]:
    return set(
        re.findall(
            r'<(?:script|link rel="stylesheet"|img)[^>]* (?:src|href)="(/static/[^"]+)', html
        )
    )


def socket_of(html: str) -> str | None:
    found = re.search(r'data-socket="([^"]+)', html)
    return unescape(found[1]) if found else None


class Tab:
    def __init__(self, port: int, login: str | None = None, *, has_files: bool = True) -> None:
        self.http = Http(port, {"sessionid": login} if login else {})
        self.cached: set[str] | None = None if has_files else set()
        self.path, self.html, self.connections, self.failures = "", "", 0, 0
        self.parts: dict[str, str] = {}  # by id, as this connection has pushed them
        self.socket: ClientConnection | None = None
        self._changed = asyncio.Event()
        self._living: asyncio.Task[None] | None = None

    async def go(self, path: str, form: dict[str, object] | None = None) -> None:
        """Follow redirections, and try again when the site says that it is busy."""
        while (answer := await self.http.ask(path, form)).status in (302, 503):
            if answer.status == 302:
                path, form = answer.headers["location"], None
            else:
                await asyncio.sleep(int(answer.headers["retry-after"]))
        assert answer.status == 200, (path, answer.status)
        self._leave()
        self.path, self.html = path, answer.body.decode()
        if self.cached is not None:
            wanted = files_of(self.html) - self.cached
            files = await asyncio.gather(*map(self.http.ask, wanted))
            assert {file.status for file in files} <= {200}
            self.cached |= wanted
        if socket := socket_of(self.html):
            self._living = asyncio.create_task(self._live(socket))

    async def sees(self, part: str, pattern: str = "") -> re.Match[str]:
        await self.until(lambda: part in self.parts and re.search(pattern, self.parts[part]))
        found = re.search(pattern, self.parts[part])
        assert found
        return found

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    def close(self) -> None:
        self._leave()
        self.http.close()

    def _leave(self) -> None:
        self.parts = {}
        if self._living:
            self._living.cancel()

    @property
    def _patience(self) -> float:
        """As if every failure had been a silence, on a link that takes no time."""
        round_trip = min(self.failures * SECONDS["SILENCE_ADDS"], SECONDS["MAX_ROUND_TRIP"])
        return SECONDS["ANSWER"] + 3 * round_trip

    async def _live(self, path: str) -> None:
        while True:
            try:
                await self._listen(path)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == STAY_AWAY:
                    return
            except DOWN:
                pass
            self.parts = {}
            while not await self._server_may_be_back():
                pass

    async def _server_may_be_back(self) -> bool:
        longest = min(SECONDS["RETRY"] * 1.5**self.failures, SECONDS["MAX_RETRY"])
        self.failures += 1
        await asyncio.sleep(longest * (0.5 + random() / 2))
        try:
            return (await asyncio.wait_for(self.http.ask("/healthz"), self._patience)).status == 200
        except DOWN as error:
            return isinstance(error, TimeoutError)

    async def _listen(self, path: str) -> None:
        host = f"127.0.0.1:{self.http.port}"
        self.socket = socket = await connect(
            f"ws://{host}{path}",
            origin=Origin(f"http://{host}"),
            additional_headers={"Cookie": self.http.cookie_header},
            open_timeout=self._patience,
            ping_interval=None,
            proxy=None,
        )
        screen, is_due, beat_at = Screen(), True, 0.0
        self.connections += 1
        try:
            while True:
                is_urgent = "in-play" in self.parts.get("table", "")
                quiet = SECONDS["URGENT_HEARTBEAT" if is_urgent else "HEARTBEAT"]
                wait = self._patience if is_due else min(quiet, beat_at - monotonic())
                try:
                    async with asyncio.timeout(wait):
                        message = await socket.recv()
                except TimeoutError:
                    if is_due:
                        raise
                    await socket.send(HEARTBEAT)
                    is_due, beat_at = True, monotonic() + SECONDS["HEARTBEAT"]
                    continue
                if not (is_due := message == WAIT):
                    self.failures = 0
                    self._take(screen.read(message))
        finally:
            socket.transport.close()

    def _take(self, html: str) -> None:
        for region in re.split(r'(?=<\w+ id="[\w-]+"[^>]* hx-swap-oob)', html):
            if found := re.match(r'\s*<\w+ id="([\w-]+)"', region):
                self.parts[found[1]] = region
                self._changed.set()
