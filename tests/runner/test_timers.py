"""A duty is prompt where its table is, and the runner leaves it to that process."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync

from games.engine import Rules
from games.matches import push, seating, writer
from games.runner import loop, timers
from tests.matches.playing import actors, change, now, play_on


@pytest.fixture
def bot_on_turn(time, seat, ann):
    match = seat(ann, rules=Rules(pawns_out=2))
    seating.add_bot(match.code, ann.pk, "greedy")
    while not now(match).on_turn.bot:
        play_on(match, 1)
    return match


@pytest.fixture
def ring(monkeypatch):
    """Plan a match's next duty, and wait until no timer is about to ring."""
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    monkeypatch.setattr(writer, "listeners", [timers.plan])
    monkeypatch.setattr(timers, "HORIZON", timedelta(seconds=1))
    push.alarm.clear()

    async def ring(match):
        timers.plan(match)
        while timers._timers:
            await asyncio.sleep(0.001)

    return async_to_sync(ring)


def test_timers_alone_play_a_bots_whole_turn(bot_on_turn, ring):
    ring(now(bot_on_turn))
    assert not now(bot_on_turn).on_turn.bot
    assert not push.alarm.is_set()


def test_a_timer_for_a_board_that_has_changed_does_nothing(bot_on_turn, ring):
    seen = now(bot_on_turn)
    change(bot_on_turn, clock="fast")
    ring(seen)
    assert now(bot_on_turn).log == seen.log


def test_a_timer_leaves_a_timeout_to_the_runner_which_knows_of_downtime(fast, time, ring):
    time.stop_for(seconds=37)
    ring(now(fast))
    assert (actors(fast), push.alarm.is_set()) == ([], True)


def test_a_timer_that_has_slept_leaves_its_duty_to_the_runner(bot_on_turn, time, ring):
    seen = now(bot_on_turn)
    time.stop_for(hours=1)
    ring(seen)
    assert (now(bot_on_turn).log, push.alarm.is_set()) == (seen.log, True)


def test_the_runners_poll_takes_only_a_duty_whose_timer_has_failed(bot_on_turn, time):
    seq = now(bot_on_turn).log.seq
    assert time.runner.tick(loop.LEFT_TO_TIMERS) == 0
    time.stop_for(seconds=1)
    assert time.runner.tick(loop.LEFT_TO_TIMERS) == 1
    assert now(bot_on_turn).log.seq == seq + 1
