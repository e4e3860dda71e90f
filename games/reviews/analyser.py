"""Working out a review: once for each match, one at a time, and in a process of its own."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.core.cache import cache

from games.bots import analysis, expert
from games.engine import Record, dump_record
from games.matches import records
from games.matches.choices import Status
from games.matches.models import Match
from games.reviews import assessment, attempts
from games.reviews.attempts import BusyError, FailedError
from games.reviews.models import Review
from games.reviews.stored import MAX_ENTRIES

# The time allowed is many times the need, since the process yields to all other work.
BASE_TIME, TIME_PER_ENTRY = timedelta(seconds=30), timedelta(milliseconds=10)
LOOK_SECONDS = 0.02
_LOCK = "reviewing"


def is_made(code: str) -> bool:
    return Review.objects.filter(match__code=code).exists()


def require_possible(match: Match) -> None:
    """Raise BusyError or FailedError, as `make` would before doing any work."""
    if match.seq > MAX_ENTRIES:
        raise FailedError(None)
    attempts.require_due(match)


@contextmanager
def turn(match: Match) -> Iterator[None]:
    """Nobody queues for it, since a waiting request would hold a connection to the database."""
    if not cache.add(_LOCK, True, _allowed(match).total_seconds()):
        raise BusyError
    try:
        yield
    finally:
        cache.delete(_LOCK)


def make(code: str, give_up: Callable[[], bool] = lambda: False) -> None:
    """Store the review if there is none and assess the match, or raise BusyError or FailedError."""
    match = Match.objects.get(code=code, status=Status.FINISHED)
    with attempts.attempt(match, _allowed(match)):
        if not is_made(code):
            estimates = _analyse(records.read(match)[0], _allowed(match), give_up)
            made = {"estimates": estimates, "version": expert.VERSION}
            Review.objects.get_or_create(match=match, defaults=made)
        assessment.assess(code)


def _allowed(match: Match) -> timedelta:
    return BASE_TIME + match.seq * TIME_PER_ENTRY


def _analyse(record: Record, allowed: timedelta, give_up: Callable[[], bool]) -> list[Any]:
    """In a thread, this would take the interpreter from live tables."""
    deadline = time.monotonic() + allowed.total_seconds()
    with TemporaryFile() as given, TemporaryFile() as printed:
        given.write(json.dumps(dump_record(record)).encode())
        given.seek(0)
        with subprocess.Popen(
            [sys.executable, "-m", analysis.__name__],
            stdin=given,
            stdout=printed,
            cwd=Path(analysis.__file__).parents[2],
            start_new_session=True,  # or Ctrl+C would make it print a traceback
        ) as process:
            while process.poll() is None:
                if give_up() or time.monotonic() > deadline:
                    process.kill()
                    raise BusyError if give_up() else TimeoutError
                time.sleep(LOOK_SECONDS)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        printed.seek(0)
        return [json.loads(line) for line in printed]
