"""How many rolls a match usually takes, and the most that it may. Pure policy."""

from functools import cache
from math import ceil

from games.engine import Rules
from games.engine.board import PAWNS
from games.matches.choices import Preset
from games.matches.log import Log

# By the number of seats, for players who capture when they can.
ROLLS_TO_ONE_HOME = {2: 90, 3: 150, 4: 225, 5: 200, 6: 270}
ROLLS_TO_ALL_HOME = {2: 200, 3: 375, 4: 600, 5: 930, 6: 1380}
# Safe starts, or no blockades, each spare captures: the more seats, the more.
SAVED_PER_SEAT = 0.035
# Measured between Medium bots. The other house rules change the length little.
ROLLS_TO_PLAY_ON = {2: 0, 3: 30, 4: 95, 5: 160, 6: 260}
ROLLS_TO_UNLOCK = 20
TEAMS_SHARE = 0.85  # of a match to all home, since partners capture less

PERSON_SECONDS = 2.5  # per roll: an assumption, with a moment's thought and a tap

# The limit is this many usual lengths. Some mixes of house rules make captures far more common.
PRESET_MARGIN, CUSTOM_MARGIN = 4, 10
LEAST_LIMITS = {5: 1600, 6: 2400}  # since in such a crowd a short match varies far more
WARNED_SHARE = 0.25  # of the limit


def usual(rules: Rules, seat_count: int) -> float:
    shortest, longest = ROLLS_TO_ONE_HOME[seat_count], ROLLS_TO_ALL_HOME[seat_count]
    rolls = shortest + (longest - shortest) * (rules.pawns_to_win - 1) / (PAWNS - 1)
    rolls *= (1 - SAVED_PER_SEAT * seat_count) ** (rules.safe_starts + (not rules.blockades))
    if rules.teams and rules.pawns_to_win > 1:
        rolls *= TEAMS_SHARE
    return (
        rolls + rules.play_on * ROLLS_TO_PLAY_ON[seat_count] + rules.capture_first * ROLLS_TO_UNLOCK
    )


@cache
def limit(rules: Rules, seat_count: int) -> int:
    """Fewer than one honest match in 10,000 gets this far. benchmarks/lengths.py checks that."""
    margin = CUSTOM_MARGIN if Preset.of(rules) == Preset.CUSTOM else PRESET_MARGIN
    return max(100 * ceil(margin * usual(rules, seat_count) / 100), LEAST_LIMITS.get(seat_count, 0))


def rolls_left(log: Log) -> int:
    return max(limit(log.state.rules, len(log.state.colors)) - log.rolls, 0)


def is_nearly_up(log: Log) -> bool:
    return rolls_left(log) <= WARNED_SHARE * limit(log.state.rules, len(log.state.colors))


def is_up(log: Log) -> bool:
    """The last roll may still be played."""
    return not (log.state.die or rolls_left(log))
