"""A running clock as absolute times, for static/table/countdown.js to count down."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.matches import schedule, timing
from games.matches.choices import Actor, Clock
from games.matches.players import Player
from games.matches.snapshot import Snapshot


class Countdown(NamedTuple):
    starts: int
    bank_starts: int
    ends: int


def milliseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)


def seconds_until(moment: datetime) -> int:
    """For static/site/times.js, which counts down from when it gets this."""
    return max(int((moment - timezone.now()).total_seconds()), 0)


def of(match: Snapshot) -> Countdown | None:
    """That of the turn."""
    assert match.on_turn is not None
    duty = schedule.turn_duty(match, match.on_turn)
    unhurried = match.clock == Clock.NO_RUSH and not isinstance(duty, schedule.Forfeit)
    is_servers = isinstance(duty, schedule.Play) and duty.actor != Actor.CLOCK
    if unhurried or is_servers or duty.at == match.ready_at or match.paused_at:
        return None
    bank_starts = duty.at - match.on_turn.bank if isinstance(duty, schedule.Play) else duty.at
    return Countdown(*map(milliseconds, (match.ready_at, bank_starts, duty.at)))


def allowance(match: Snapshot, hand: tuple[Player, ...]) -> int | None:
    """The seconds that the viewer would have for their next action."""
    allowed = [schedule.allowed(match, player) for player in hand if not player.away_since]
    return int(min(allowed).total_seconds()) if allowed else None


def until_forfeit(match: Snapshot, away_since: datetime) -> Countdown | None:
    ends = away_since + timing.ALLOWANCES[match.clock].to_forfeit
    runs = match.binding and not match.paused_at
    return Countdown(*map(milliseconds, (away_since, ends, ends))) if runs else None
