"""A timer for each match's next duty, in the process that wrote to it last.

It only makes the duty prompt. If it is lost, the runner finds the duty in the database.
"""

import asyncio
from datetime import timedelta

from django.utils import timezone

from games.matches import push, schedule, writer
from games.matches.errors import EarlyError
from games.matches.snapshot import Snapshot
from games.runner import duties

# Nobody will notice a second's delay in a duty that is further off.
HORIZON = timedelta(minutes=5)
# A timer that rings later than this has slept, and the runner must first give that time back.
OVERSLEPT = timedelta(seconds=1)

_timers: dict[str, asyncio.TimerHandle | asyncio.Task[None]] = {}


def plan(match: Snapshot) -> None:
    if isinstance(timer := _timers.pop(match.code, None), asyncio.TimerHandle):
        timer.cancel()
    if (duty := schedule.next_duty(match)) and (wait := duty.at - timezone.now()) < HORIZON:
        _set(wait.total_seconds(), match, duty)


def _set(seconds: float, match: Snapshot, duty: schedule.Duty) -> None:
    _timers[match.code] = asyncio.get_running_loop().call_later(seconds, _ring, match, duty)


def _ring(match: Snapshot, duty: schedule.Duty) -> None:
    """Only the runner knows whether a player who is late could have acted."""
    is_routine = isinstance(duty, schedule.Play) and not schedule.is_penalty(duty)
    if is_routine and timezone.now() - duty.at < OVERSLEPT:
        _timers[match.code] = asyncio.create_task(_play(match, duty))
    else:
        del _timers[match.code]
        push.alarm.set()


async def _play(match: Snapshot, duty: schedule.Duty) -> None:
    outcome = await writer.write(duties.job(match))
    if _timers.get(match.code) is asyncio.current_task():
        del _timers[match.code]
        if isinstance(outcome, EarlyError):
            _set(outcome.seconds, match, duty)
