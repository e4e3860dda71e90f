"""A queue for requests. Django starts a thread for each, and a crowd's would stop play."""

import asyncio
import json
from contextlib import ExitStack
from random import randint
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy

from accounts import languages
from ludoproject.server.backpressure import Application
from runtime import lateness

# More would finish no sooner, since they share one interpreter with every table.
AT_WORK = 2
# One that takes longer is waiting for something, such as a review or a mail server.
WORK_SECONDS = 0.5
MAX_THREADS = 24
MAX_WAITING = 1000
PATIENCE_SECONDS = 20


def is_light(path: str) -> bool:
    """These have no need of the queue, since nearly all are answered from memory."""
    return path == "/healthz" or path.startswith(settings.STATIC_URL)


def queued(application: Application) -> Application:
    places, threads = asyncio.Semaphore(AT_WORK), asyncio.Semaphore(MAX_THREADS)
    waiting = 0

    async def admit(path: str, place: ExitStack, thread: ExitStack) -> None:
        nonlocal waiting
        if waiting >= MAX_WAITING:
            raise TimeoutError
        waiting += 1
        try:
            with lateness.someone_waits():
                async with asyncio.timeout(PATIENCE_SECONDS):
                    if not is_light(path):
                        await places.acquire()
                        place.callback(places.release)
                    await threads.acquire()
                    thread.callback(threads.release)
        finally:
            waiting -= 1

    async def patient_application(scope: Any, receive: Any, send: Any) -> None:
        with ExitStack() as thread:
            place = thread.enter_context(ExitStack())
            try:
                await admit(scope["path"], place, thread)
            except TimeoutError:
                await _say_busy(scope, send)
                return
            thread.callback(asyncio.get_running_loop().call_later(WORK_SECONDS, place.close).cancel)
            await application(scope, receive, send)

    return patient_application


async def _say_busy(scope: Any, send: Any) -> None:
    seconds = b"%d" % randint(3, 10)  # apart, or the crowd would come back as one
    headers = [(b"retry-after", seconds), (b"cache-control", b"no-store")]
    message = gettext_lazy("The site is very busy, so that was not done. Try again in a moment.")
    if scope["path"].startswith("/api/"):
        headers.append((b"content-type", b"application/json"))
        body = json.dumps({"detail": str(message)})
    else:
        headers.append((b"content-type", b"text/html; charset=utf-8"))
        headers += [(b"refresh", seconds)] if scope["method"] == "GET" else []
        with translation.override(languages.of_scope(scope)):
            body = render_to_string("503.html", {"message": message})
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
