"""Whose agreement it takes to pause or to finish a match, and for how long. Pure policy."""

from datetime import datetime
from typing import NamedTuple

from games.matches import friendly, timing
from games.matches.choices import Clock, Question
from games.matches.players import Player
from games.matches.snapshot import Snapshot


class Outcome(NamedTuple):
    """What will come of the question, if nobody else answers it."""

    at: datetime
    is_carried: bool


def can_be_asked(match: Snapshot, question: Question) -> bool:
    if not match.on_turn or (question == Question.PAUSE and match.paused_at):
        return False
    is_for_days = match.clock == Clock.NO_RUSH and not (match.paired or match.tournament_code)
    return not match.binding or (is_for_days and question == Question.PAUSE)


def awaited(match: Snapshot) -> list[Player]:
    """A pause among friends costs the absent nothing. In a rated match it holds them up."""
    silent = [player for player in match.people if not player.agrees]
    if match.question == Question.PAUSE and not match.binding:
        return list(filter(friendly.is_here, silent))
    return silent


def outcome(match: Snapshot) -> Outcome:
    asked_at = match.asked_at
    assert asked_at is not None
    if not (silent := awaited(match)):
        return Outcome(asked_at, True)
    if match.binding:
        return Outcome(asked_at + timing.ALLOWANCES[match.clock].per_action, False)
    if any(friendly.is_here(player) or player.color == match.asked_by for player in silent):
        return Outcome(max(asked_at, match.arrival_at or asked_at) + timing.TO_ANSWER, False)
    since = max(_awaited_since(match, player, asked_at) for player in silent)
    return Outcome(since + timing.TO_WAIT_FOR, True)


def _awaited_since(match: Snapshot, player: Player, asked_at: datetime) -> datetime:
    """Being elsewhere is not enough. The others must have wanted something of them meanwhile."""
    wanted = [asked_at]
    if not match.paused_at:
        wanted += filter(
            None, [player.away_since, match.ready_at if player == match.on_turn else None]
        )
    return max(min(wanted), player.offline_since or min(wanted))
