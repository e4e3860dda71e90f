"""The latest thing at a table that neither its board nor its log shows."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.utils import timezone

from games.engine import Color
from games.matches.models import Match


class What(StrEnum):
    """Stored, so none may be renamed. Each is about the seat that is named beside it."""

    NUDGED = "nudged"  # who did it
    STOOD_IN = "stood in"  # for whom
    SEATED = "seated"  # which has changed hands
    PAUSED = "paused"  # who asked
    RESUMED = "resumed"  # who did it, or nobody when the pause has run out
    DECLINED = "declined"  # who wants to play on
    LAPSED = "lapsed"  # nobody: the question went unanswered


class Happening(NamedTuple):
    what: What
    color: Color | None
    at: datetime


def note(match: Match, what: What, color: str | None = None) -> None:
    """On a locked match, which is then to be published."""
    match.happening = [what, color, timezone.now().isoformat()]


def latest(match: Match) -> Happening | None:
    if not match.happening:
        return None
    what, color, at = match.happening
    return Happening(What(what), Color(color) if color else None, datetime.fromisoformat(at))
