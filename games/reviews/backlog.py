"""Reviewing, unasked, every match that has ended: the newest first, so that its result shows it."""

from collections.abc import Callable
from contextlib import suppress

from games.matches.choices import Status
from games.matches.models import Match
from games.reviews import analyser, attempts
from games.reviews.stored import MAX_ENTRIES


def attend_to_one(give_up: Callable[[], bool] = lambda: False) -> bool:
    """Say whether there was one to take. One that fails holds up no other."""
    waiting = Match.objects.filter(assessed=False, settled_as__isnull=False, seq__lte=MAX_ENTRIES)
    due = waiting.exclude(pk__in=attempts.held_back().values("pk"))
    if (match := due.order_by("-settled_as").first()) is None:
        return False
    if match.status != Status.FINISHED or not match.seats.filter(bot="").exists():
        waiting.filter(pk=match.pk).update(assessed=True)  # it has nothing to assess
    else:
        with suppress(attempts.BusyError, attempts.FailedError):
            analyser.make(match.code, give_up)
    return True
