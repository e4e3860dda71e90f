"""What each process does every so often, apart from the clocks, which must not wait for it."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from games.flows import lapse, remind
from games.lobby import pairing, presence
from games.ratings import ledger
from games.runner import downtime, duties, keys
from games.upkeep import prune
from runtime import outages

logger = logging.getLogger(__name__)

# In this order, each at most this often.
CHORES: dict[Callable[[], None], timedelta] = {
    presence.record: timedelta(seconds=1),
    pairing.pair: timedelta(seconds=1),
    duties.attend_to_tournaments: timedelta(seconds=1),
    ledger.step: timedelta(seconds=1),  # in case whoever voided a match was cut short
    remind.remind: timedelta(seconds=3),
    keys.compare: timedelta(seconds=3),
    lapse.lapse: timedelta(seconds=10),
    downtime.note_running: timedelta(minutes=1),
    prune.prune: timedelta(minutes=10),
}


class Chores:
    def __init__(self) -> None:
        self._done_at: dict[Callable[[], None], datetime] = {}

    def do(self, now: datetime) -> None:
        """Those that are due. One that fails holds up no other."""
        for chore, period in CHORES.items():
            if chore not in self._done_at or abs(now - self._done_at[chore]) >= period:
                self._done_at[chore] = now
                try:
                    chore()
                except outages.ERRORS:
                    raise  # not this chore's fault
                except Exception:
                    logger.exception("%s failed, and will be tried again.", chore.__qualname__)
