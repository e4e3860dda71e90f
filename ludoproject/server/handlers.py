"""What stands between daphne and Django."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from autobahn.exception import Disconnected
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase

from ludoproject.server.backpressure import Application


def at_the_root(application: Application) -> Application:
    """daphne lets any client set the start of every link, by the header Daphne-Root-Path."""

    async def rooted_application(scope: Any, receive: Any, send: Any) -> None:
        await application(scope | {"root_path": ""}, receive, send)

    return rooted_application


def past_goodbyes(application: Application) -> Application:
    """daphne fails a send between a page's goodbye and telling its consumer of that."""

    async def forgiving_application(scope: Any, receive: Any, send: Any) -> None:
        async def forgiving_send(message: Any) -> None:
            with suppress(Disconnected):
                await send(message)

        await application(scope, receive, forgiving_send)

    return forgiving_application


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._resting: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """On a thread that has served before. Django would start one, and connect, for each."""
        thread = self._resting.pop() if self._resting else ThreadPoolExecutor(1, "pages")
        async with ThreadSensitiveContext(executor=thread):
            await super().__call__(scope, receive, send)
        self._resting.append(thread)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """Every view is synchronous. Django would go to and from the event loop five times."""
        return await sync_to_async(self.get_response)(request)

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            return super().create_request(scope, body_file)
        except ValueError:
            reason = "The request's Content-Type cannot be read.\n"
            return None, HttpResponseBadRequest(reason, content_type="text/plain")
