import asyncio
import json

import pytest

from ludoproject.server import request_queue
from ludoproject.server.remembering import remembered


class Application:
    """Answers only once it is let go."""

    def __init__(self, headers=()):
        self.began, self.go, self.headers = [], asyncio.Event(), list(headers)

    async def __call__(self, scope, receive, send):
        self.began.append(scope["path"])
        await self.go.wait()
        await send({"type": "http.response.start", "status": 200, "headers": self.headers})
        await send({"type": "http.response.body", "body": b"ok"})


async def ask(application, path, method="GET", headers=()):
    sent = []

    async def send(message):
        sent.append(message)

    await application({"path": path, "method": method, "headers": headers}, None, send)
    return sent[0]["status"], dict(sent[0]["headers"]), sent[1]["body"].decode()


def test_past_its_bound_the_queue_says_busy_at_once_and_then_recovers(monkeypatch):
    monkeypatch.setattr(request_queue, "MAX_WAITING", 3)
    monkeypatch.setattr(request_queue, "WORK_SECONDS", 60)

    async def scene():
        site = request_queue.queued(slow := Application())
        admitted = [asyncio.create_task(ask(site, "/")) for _ in range(request_queue.AT_WORK + 3)]
        await asyncio.sleep(0)
        assert len(slow.began) == request_queue.AT_WORK
        status, headers, page = await ask(site, "/")
        assert (status, headers[b"refresh"], "very busy" in page) == (
            503,
            headers[b"retry-after"],
            True,
        )
        assert b"refresh" not in (await ask(site, "/", "POST"))[1]
        assert "very busy" in json.loads((await ask(site, "/api/v1/"))[2])["detail"]
        slow.go.set()
        assert {answer[0] for answer in await asyncio.gather(*admitted)} == {200}
        assert (await ask(site, "/"))[0] == 200

    asyncio.run(scene())


@pytest.mark.parametrize(
    ("path", "cache_control", "headers", "asked"),
    [
        ("/healthz", b"no-store", (), 1),
        ("/static/site.0123456789ab.css", b"public, immutable", (), 1),
        ("/static/site.0123456789ab.css", b"public, immutable", [(b"range", b"bytes=0-0")], 5),
        ("/static/site.css", b"max-age=60", (), 5),
        ("/rules/", b"immutable", (), 5),
    ],
)
def test_only_probes_and_hashed_files_are_answered_from_memory(
    monkeypatch, path, cache_control, headers, asked
):
    monkeypatch.setattr("ludoproject.server.remembering.HEALTH_SECONDS", 60)

    async def scene():
        site = remembered(behind := Application([(b"Cache-Control", cache_control)]))
        behind.go.set()
        answers = await asyncio.gather(*(ask(site, path, headers=headers) for _ in range(5)))
        assert ([answer[2] for answer in answers], len(behind.began)) == (["ok"] * 5, asked)

    asyncio.run(scene())
