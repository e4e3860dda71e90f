"""Bots' choices. The expert's take milliseconds, so no clock waits for them."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from random import SystemRandom

from games.bots import BOTS
from games.engine import State
from games.engine.movement import distinct_moves
from games.matches.choices import BotLevel
from games.matches.errors import EarlyError

ASK_AGAIN_SECONDS = 0.005
_thinker = ThreadPoolExecutor(1, "expert")


def pawn(level: BotLevel, state: State) -> int:
    """Raises EarlyError while it is still thinking."""
    if level != BotLevel.EXPERT or len(distinct_moves(state)) == 1:
        return BOTS[level](state, SystemRandom())
    thought = _thought(state)
    if not thought.done():
        raise EarlyError(ASK_AGAIN_SECONDS)
    return thought.result()


# The expert always chooses alike in one state, so an answer cannot be out of date.
@lru_cache(maxsize=256)
def _thought(state: State) -> Future[int]:
    return _thinker.submit(BOTS[BotLevel.EXPERT], state, SystemRandom())
