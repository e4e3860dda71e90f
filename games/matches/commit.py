"""The one way into a match's log. The disk takes as long for one entry as for a hundred."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.utils import translation

from accounts import logins
from accounts.logins import Login
from games.engine.standing import places_so_far
from games.matches import admission, entries, news, push, schedule, snapshot, statements
from games.matches.choices import Kind
from games.matches.entries import Change
from games.matches.errors import EarlyError, LoggedOutError, RefusedError, StaleError
from games.matches.models import MatchEvent, Seat
from games.matches.snapshot import Snapshot
from runtime import outages


class Job(NamedTuple):
    """A click or a duty. Whoever loses a race is asked to decide again."""

    code: str
    decide: Callable[[Snapshot], MatchEvent]  # or it raises why there is nothing to log
    user_id: int | None = None  # who must not be barred from play
    login: Login | None = None  # which must not have ended
    language: str | None = None  # of a refusal


Outcome = Snapshot | Exception


def commit(jobs: Sequence[Job], from_memory: bool = True) -> list[Outcome]:
    """Give each job the match as it is on disk after its entry, or else its own exception."""
    try:
        outcomes = _attempt(jobs, from_memory)
    except Exception as error:
        if len(jobs) == 1 or isinstance(error, outages.ERRORS):
            return [error] * len(jobs)
        outcomes = [None] * len(jobs)  # one match's fault must not fail the others
    return [outcome or commit([job], False)[0] for job, outcome in zip(jobs, outcomes, strict=True)]


def _attempt(jobs: Sequence[Job], from_memory: bool) -> list[Outcome | None]:
    """None for one that has lost a race."""
    checked = [job.login for job in jobs if job.login]
    logged_out = logins.ended(checked) if checked else ()
    sanctioned = statements.sanctioned([job.user_id for job in jobs if job.user_id])
    outcomes: list[Outcome | None] = [None] * len(jobs)
    changes = {}
    for number, job in enumerate(jobs):
        try:
            if job.login in logged_out:
                raise LoggedOutError
            changes[number] = entries.changes(*_decide(job, job.user_id in sanctioned, from_memory))
        except (LoggedOutError, RefusedError, StaleError, EarlyError) as refusal:
            outcomes[number] = refusal
    if changes:
        with transaction.atomic(durable=True):
            # In one order for every process, or two could each wait for the other's lock.
            for number in sorted(changes, key=lambda number: jobs[number].code):
                # Only a job's first entry can lose, since writing it locks the match.
                if all(map(_store, changes[number])):
                    outcomes[number] = changes[number][-1].after
    for outcome in outcomes:
        if isinstance(outcome, Snapshot):
            snapshot.remember(outcome)
            push.entry(outcome.code, outcome.revision)
    return outcomes


def _decide(job: Job, is_sanctioned: bool, from_memory: bool) -> tuple[Snapshot, MatchEvent]:
    """The match in memory is nearly always current. If not, storing finds out, or a refusal."""
    if from_memory and not is_sanctioned and (match := snapshot.peek(job.code)):
        with suppress(RefusedError, StaleError, EarlyError):
            return match, job.decide(match)
    with translation.override(job.language):
        if job.user_id and is_sanctioned:
            admission.require_unbarred(job.user_id)
        match = snapshot.load(job.code)
        return match, job.decide(match)


def _store(change: Change) -> bool:
    """Unless the match has changed since it was read."""
    before, entry, after = change
    state = after.log.state
    duty = schedule.next_duty(after)
    # Naming a column has its indexes written again, even if its value is the same.
    rare: dict[str, object] = {} if state.turn else {"status": after.status, "ended_at": entry.at}
    if entry.kind == Kind.TAKE_BACK:
        rare["taken_back"] = after.log.taken_back
    if not statements.advance(
        before.match_id,
        before.revision,
        seq=entry.seq,
        turn=state.turn or "",
        ready_at=after.ready_at,
        due_at=duty.at if duty else None,
        **rare,
    ):
        return False
    statements.append(entry)
    for was, player in zip(before.players, after.players, strict=True):
        if player == was:
            continue
        news.absence_changed(after.code, was, player)
        Seat.objects.filter(pk=player.seat_id).update(
            bank=player.bank,
            missed_turns=player.missed_turns,
            away_since=player.away_since,
            walked_out_at=player.walked_out_at,
            spared=player.spared,
        )
        if player.away_since:
            push.calls([player.user_id])
    if entry.kind == Kind.RESIGN or not state.turn or state.finished != before.log.state.finished:
        for color, place in places_so_far(state).items():
            Seat.objects.filter(match=before.match_id, color=color).update(place=place)
        push.calls(player.user_id for player in after.players)
    return True
