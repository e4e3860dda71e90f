"""How long this process has kept people waiting. No clock may run during that time."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

# A shorter wait is lost in the 7 seconds that the shortest clock gives for each action.
TOLERATED_SECONDS = 1
BEAT_SECONDS = 0.2

_waits: dict[object, float] = {}  # when each began, oldest first
_late_since: float | None = None  # the start of the time that is yet to be given back
_repaid_at = 0.0


@contextmanager
def someone_waits() -> Iterator[None]:
    _waits[wait := object()] = monotonic()
    try:
        yield
    finally:
        _note(_waits.pop(wait))


def is_late() -> bool:
    return _note(min(_waits.copy().values(), default=monotonic()))


def owed() -> timedelta:
    """The time since the process fell behind, until `repaid` says that clocks have it back."""
    since = _late_since
    return timedelta(seconds=0 if since is None else monotonic() - since)


def fall_behind() -> None:
    """Someone's action has been turned away, however quickly."""
    global _late_since
    _late_since = _late_since or monotonic()


def repaid(time: timedelta | None = None) -> None:
    """So much, or all. What has passed while it was being given back may still be owed."""
    global _late_since, _repaid_at
    _repaid_at = _late_since + time.total_seconds() if time and _late_since else monotonic()
    _late_since = None
    is_late()


async def watch_the_loop() -> None:
    """A busy event loop delays every socket, and no queue shows that."""
    while True:
        with someone_waits():
            await asyncio.sleep(BEAT_SECONDS)


def _note(began: float) -> bool:
    global _late_since
    late = monotonic() - began > TOLERATED_SECONDS
    if late and _late_since is None:
        _late_since = max(began, _repaid_at)
    return late
