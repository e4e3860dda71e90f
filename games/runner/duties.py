"""Doing what is due: bots' turns, forced moves, timeouts, forfeits, expiry, settling and rounds."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import compress

from django.utils import timezone

from games.flows.settle import settle
from games.matches import play, revisions, schedule, snapshot, statements
from games.matches.actions import Action
from games.matches.choices import Actor, BotLevel, Kind
from games.matches.models import Match
from games.matches.snapshot import Player, Snapshot
from games.runner import thinking
from games.tournaments import progress
from games.tournaments.models import Tournament
from runtime import lateness, outages

logger = logging.getLogger(__name__)

STAND_IN = BotLevel.MEDIUM
BATCH = 50
LOOK_AGAIN = timedelta(seconds=1)  # at a penalty that waits for the process to catch up
RETRY_AFTER = timedelta(seconds=30)


def attend_to_all(now: datetime) -> int:
    """Do one duty for each match that is due, the longest overdue first. Return how many."""
    batch = statements.due(now, BATCH)
    played = _play_together(batch, now)
    for pk, code, revision in batch:
        if code in played:
            continue
        try:
            attend(snapshot.load(code, at_least=revision), now)
        except outages.ERRORS:
            raise  # not this match's fault
        except Exception:
            logger.exception("Cannot attend to match %d. It will be tried again.", pk)
            Match.objects.filter(code=code, revision=revision).update(due_at=now + RETRY_AFTER)
    return len(batch)


def _play_together(batch: list[tuple[int, str, int]], now: datetime) -> set[str]:
    """A shortcut for the usual duties: bots' turns and forced moves. Return the matches' codes."""
    usual = []
    for _pk, code, revision in batch:
        if (match := snapshot.peek(code)) and match.revision == revision:
            with suppress(Exception):  # `attend` will meet it again, and report it
                duty = schedule.next_duty(match)
                if (
                    isinstance(duty, schedule.Play)
                    and duty.at <= now
                    and not schedule.is_penalty(duty)
                    and (action := _choose(match, duty.player))
                ):
                    usual.append(play.Submission(match, duty.player, duty.actor, action))
    return {one.match.code for one in compress(usual, play.submit_together(usual))}


def attend_to_tournaments() -> None:
    due = Tournament.objects.filter(due_at__lte=timezone.now())
    for pk, code in due.order_by("due_at").values_list("pk", "code")[:BATCH]:
        try:
            progress.attend(code)
        except outages.ERRORS:
            raise
        except Exception:
            logger.exception("Cannot attend to tournament %d. It will be tried again.", pk)
            due.filter(pk=pk).update(due_at=timezone.now() + RETRY_AFTER)


def attend(match: Snapshot, now: datetime) -> None:
    """Whatever this writes, it writes only if the match is still at this revision."""
    duty = schedule.next_duty(match)
    if duty and schedule.is_penalty(duty) and lateness.owed():
        duty = duty._replace(at=max(duty.at, now + LOOK_AGAIN))
    match duty:
        case schedule.Play(at, player, actor) if at <= now:
            if action := _choose(match, player):
                play.submit(match, player, actor, action)
        case schedule.Forfeit(at, player) if at <= now:
            play.submit(match, player, Actor.CLOCK, Action(Kind.RESIGN))
        case schedule.CallOff(at) if at <= now:
            revisions.call_off_if_unchanged(match, duty)
        case schedule.Stop(at) if at <= now:
            play.stop(match, Actor.CLOCK)
        case schedule.Settle(at) if at <= now:
            settle(match.code)
        case _:
            unchanged = Match.objects.filter(pk=match.match_id, revision=match.revision)
            unchanged.update(due_at=duty.at if duty else None)


def _choose(match: Snapshot, player: Player) -> Action | None:
    state = match.log.state
    if not state.die:
        return Action(Kind.ROLL)
    pawn = thinking.pawn(player.bot or STAND_IN, state)
    return None if pawn is None else Action(Kind.MOVE, pawn=pawn)
