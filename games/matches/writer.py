"""The queue in which clicks and duties wait. Those that come during one commit share the next."""

import asyncio
from collections.abc import Callable

from games.matches.commit import Job, Outcome, commit
from games.matches.snapshot import Snapshot
from runtime import lanes, lateness, outages, sockets

MAX_BATCH = 50
# After a commit, while its boards are drawn. Two threads that compete for the interpreter take
# a quarter more CPU than two that take turns, and the next commit is shared by more.
REST_SECONDS = 0.004

# The server's hubs and timers. Each is called on its loop, with every match that is written.
listeners: list[Callable[[Snapshot], None]] = []

_waiting: list[tuple[Job, asyncio.Future[Outcome]]] = []
_working: asyncio.Task[None] | None = None


async def write(job: Job) -> Outcome:
    """Returns once the entry is on disk."""
    global _working
    if job.login and len(_waiting) >= lanes.MAX_WAITING:  # only sockets can bring so many
        return lanes.BusyError()
    done: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
    _waiting.append((job, done))
    if _working is None or _working.done():
        _working = asyncio.create_task(_work_off())
    with lateness.someone_waits():
        return await done


def write_all(jobs: list[Job]) -> list[Outcome]:
    """From a thread that is in no transaction. A command has no loop, and nobody to queue with."""

    async def together() -> list[Outcome]:
        return await asyncio.gather(*map(write, jobs))

    loop = sockets.server_loop
    return asyncio.run_coroutine_threadsafe(together(), loop).result() if loop else commit(jobs)


def announce(match: Snapshot) -> None:
    """From any thread."""
    if loop := sockets.server_loop:
        for listener in listeners:
            loop.call_soon_threadsafe(listener, match)


async def _work_off() -> None:
    loop = asyncio.get_running_loop()
    while batch := _waiting[:MAX_BATCH]:
        del _waiting[:MAX_BATCH]
        outcomes = await lanes.MOVES.run(commit, [job for job, _done in batch])
        for (_job, done), outcome in zip(batch, outcomes, strict=True):
            if isinstance(outcome, Snapshot):
                for listener in listeners:
                    loop.call_soon(listener, outcome)
            elif isinstance(outcome, outages.ERRORS):
                lateness.fall_behind()
            if not done.cancelled():
                done.set_result(outcome)
        await asyncio.sleep(REST_SECONDS)
