"""A socket made of plain requests. Its consumer cannot tell the difference.

As on a socket, nothing is sent twice. If an answer is lost, the page opens a new one.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import count
from typing import Any, NotRequired, TypedDict

from games.web.live import limits
from games.web.live.socket import Close
from games.web.polling import relay

logger = logging.getLogger(__name__)

Application = Callable[[Any, Any, Any], Awaitable[None]]

# It closes when no request has come for this long. A page sends one 3 seconds after each
# answer, and on a slow link that may need a new connection first.
SILENCE_SECONDS = 20
MAX_UNSENT_CHARACTERS = 256 * 1024
# What comes together should leave together: the next answer may be a round trip away.
GATHER_SECONDS = 0.02
# One that waits for pushes, and one that has just brought a message.
MAX_HELD = 2
# As a socket would close.
ENDED, FAILED = 1000, 1011


class Request(TypedDict, total=False):
    say: str
    brief: bool  # leave no request waiting after the next answer
    close: bool


class Answer(TypedDict):
    number: int  # from 0, since answers may overtake each other
    messages: list[str]
    closed: NotRequired[int]
    token: NotRequired[str]  # in the first


# Those whose consumers run on this process, by name.
OPEN: dict[str, "PolledSocket"] = {}


class PolledSocket:
    def __init__(self, name: str, consumer: Application, scope: Any) -> None:
        self._name, self._code, self._is_brief = name, 0, False
        self._incoming: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._incoming.put_nowait({"type": "websocket.connect"})
        self._unsent: list[str] = []
        self._held: deque[asyncio.Future[Answer]] = deque()
        self._numbers = count()
        self._loop = asyncio.get_running_loop()
        self._silence = self._loop.call_later(SILENCE_SECONDS, self.hang_up)
        self._page_has_gone = asyncio.Event()
        self.running = asyncio.create_task(self._run(consumer, scope))
        OPEN[name] = self

    def ask(self, request: Request) -> asyncio.Future[Answer]:
        """The answer comes when there is something to tell."""
        self._silence.cancel()
        self._silence = self._loop.call_later(SILENCE_SECONDS, self.hang_up)
        self._is_brief = request.get("brief", False)
        self._held.append(answer := self._loop.create_future())
        if "say" in request and not self._code:
            self._incoming.put_nowait({"type": "websocket.receive", "text": request["say"]})
        if request.get("close") or self._incoming.qsize() > limits.MAX_IDLE_MESSAGES:
            self.hang_up()
        elif len(self._held) > MAX_HELD:
            self._answer_oldest()
        else:
            self._loop.call_later(GATHER_SECONDS, self._flush)
        return answer

    def hang_up(self) -> None:
        self._close(ENDED)
        self._page_has_gone.set()

    async def _run(self, consumer: Application, scope: Any) -> None:
        try:
            with relay.answering(self._name, self.ask):
                await consumer(scope, self._incoming.get, self._take)
                self._close(ENDED)
                await self._page_has_gone.wait()  # it may yet have to hear why
        except Exception:
            logger.exception("A page's consumer has failed. The page will connect again.")
        finally:
            self._close(FAILED)
            self._silence.cancel()
            del OPEN[self._name]

    async def _take(self, event: dict[str, Any]) -> None:
        if event["type"] == "websocket.close":
            self._close(event.get("code") or ENDED)
        elif event["type"] == "websocket.send" and not self._code:
            self._unsent.append(event["text"])
            if sum(map(len, self._unsent)) > MAX_UNSENT_CHARACTERS:
                self._close(Close.TRY_AGAIN.value)
            self._loop.call_later(GATHER_SECONDS, self._flush)

    def _close(self, code: int) -> None:
        if not self._code:
            self._code = code
            self._incoming.put_nowait({"type": "websocket.disconnect", "code": code})
        self._flush()

    def _flush(self) -> None:
        if self._held and (self._unsent or self._code):
            self._answer_oldest()
            while self._held and (self._is_brief or self._code):
                self._answer_oldest()

    def _answer_oldest(self) -> None:
        answer = Answer(number=next(self._numbers), messages=self._unsent)
        self._unsent = []
        if self._code:
            answer["closed"] = self._code
            self._page_has_gone.set()
        with suppress(asyncio.InvalidStateError):  # its request has been given up
            self._held.popleft().set_result(answer)


async def close_all() -> None:
    """Before the process stops, so that pages go on to another, and leave no ticket behind."""
    sockets = list(OPEN.values())
    for socket in sockets:
        socket.hang_up()
    if sockets:
        await asyncio.wait([socket.running for socket in sockets], timeout=SILENCE_SECONDS / 3)
