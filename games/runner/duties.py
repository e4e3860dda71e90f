"""Doing what is due: bots' turns, forced moves, timeouts, forfeits, expiry, settling and rounds."""

import logging
from datetime import datetime, timedelta

from django.utils import timezone

from games.flows.settle import settle
from games.matches import (
    entries,
    play,
    questions,
    revisions,
    schedule,
    snapshot,
    statements,
    writer,
)
from games.matches.actions import Action
from games.matches.choices import Actor, BotLevel, Kind
from games.matches.commit import Job
from games.matches.errors import EarlyError, StaleError
from games.matches.models import Match, MatchEvent
from games.matches.snapshot import Snapshot
from games.runner import thinking
from games.tournaments import progress
from games.tournaments.models import Tournament
from runtime import lateness, outages
from runtime.database import with_rests

logger = logging.getLogger(__name__)

STAND_IN = BotLevel.MEDIUM
BATCH = 50
LOOK_AGAIN = timedelta(seconds=1)  # at a penalty that waits for the process to catch up
RETRY_AFTER = timedelta(seconds=30)


def job(seen: Snapshot) -> Job:
    """The match's next duty, if that is to add to its log."""
    return play.at_revision(seen.code, seen.revision, _entry)


def _entry(match: Snapshot) -> MatchEvent:
    duty, state = schedule.next_duty(match), match.log.state
    if duty and (early := (duty.at - timezone.now()).total_seconds()) > 0:
        raise EarlyError(early)
    match duty:
        case schedule.Play(_, player, actor) if state.die:
            pawn = thinking.pawn(player.bot or STAND_IN, state)
            return entries.make(match, player, actor, Action(Kind.MOVE, pawn=pawn))
        case schedule.Play(_, player, actor):
            return entries.make(match, player, actor, Action(Kind.ROLL))
        case schedule.Forfeit(_, player):
            return entries.make(match, player, Actor.CLOCK, Action(Kind.RESIGN))
        case schedule.Stop(_, actor):
            return entries.stop(match, actor)
    raise StaleError


def attend_to_all(due_by: datetime) -> int:
    """Do one duty for each match that is due, the longest overdue first. Return how many."""
    batch, jobs = statements.due(due_by, BATCH), {}
    for code, revision in with_rests(batch.items()):
        try:
            if found := attend(snapshot.load(code)):
                jobs[code] = found
        except Exception as error:
            _put_off(code, revision, error)
    for code, outcome in zip(jobs, writer.write_all(list(jobs.values())), strict=True):
        if not isinstance(outcome, Snapshot | StaleError | EarlyError):
            _put_off(code, batch[code], outcome)
    return len(batch)


def _put_off(code: str, revision: int, error: Exception) -> None:
    if isinstance(error, outages.ERRORS):
        raise error  # not this match's fault
    broken = Match.objects.filter(code=code)
    pk = broken.values_list("pk", flat=True).first()  # a private match's code is a secret
    logger.error("Cannot attend to match %s. It will be tried again.", pk, exc_info=error)
    broken.filter(revision=revision).update(due_at=timezone.now() + RETRY_AFTER)


def attend(match: Snapshot) -> Job | None:
    """Do the duty, or return it for the writer. Either holds only at this revision."""
    duty, now = schedule.next_duty(match), timezone.now()
    if duty and schedule.is_penalty(duty) and lateness.owed():
        duty = duty._replace(at=max(duty.at, now + LOOK_AGAIN))
    if duty is None or duty.at > now:
        unchanged = Match.objects.filter(pk=match.match_id, revision=match.revision)
        unchanged.update(due_at=duty.at if duty else None)
        writer.announce(match)
    elif isinstance(duty, schedule.CallOff):
        revisions.call_off_if_unchanged(match, duty)
    elif isinstance(duty, schedule.Pause | schedule.Resume | schedule.DropQuestion):
        questions.conclude(match.code)
    elif isinstance(duty, schedule.Settle):
        settle(match.code)
    else:
        return job(match)
    return None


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
