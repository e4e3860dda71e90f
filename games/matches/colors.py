"""Who gets which color, and who rolls first. Pure.

Seats are known by their positions, and `wishes` has the color that each has chosen, if any.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations
from random import SystemRandom

from games.engine import Color, Record, Rules, Setup, start
from games.engine.board import SEATING
from games.engine.sides import TEAMS
from games.matches.choices import Stakes

Colors = tuple[Color, ...]


def are_possible(
    rules: Rules, seat_count: int, wishes: Mapping[int, Color], stakes: str = Stakes.CASUAL
) -> bool:
    """The arm before an empty one wins most, and a second chooser could aim for it."""
    if stakes != Stakes.CASUAL and _is_lopsided(rules, seat_count) and len(wishes) > 1:
        return False
    return any(_granting(rules, seat_count, wishes))


def deal(rules: Rules, seat_count: int, wishes: Mapping[int, Color], first: int) -> Colors:
    """With no wishes, `first` gets red. With some, the lot says which arm stays empty."""
    if not wishes:
        return SEATING[seat_count][-first:] + SEATING[seat_count][:-first]
    granted = list(_granting(rules, seat_count, wishes))
    # Neighbors stay neighbors where they can, unless a choice of seat could then pick the arm.
    in_order = [] if _is_lopsided(rules, seat_count) else list(filter(_is_clockwise, granted))
    return SystemRandom().choice(in_order or granted)


def turn_order(colors: Colors, first: Color) -> Colors:
    clockwise = _clockwise(colors)
    at = clockwise.index(first)
    return clockwise[at:] + clockwise[:at]


def opening(rules: Rules, order: Colors) -> Record:
    """A record with no events yet. It needs a setup only if its first color does not begin."""
    colors = _clockwise(order)
    if colors == order:
        return Record(rules, colors)
    pawns = dict(zip(colors, start(rules, colors).pawns, strict=True))
    return Record(rules, colors, setup=Setup(order[0], pawns))


def _granting(rules: Rules, seat_count: int, wishes: Mapping[int, Color]) -> Iterator[Colors]:
    ways = _ways(rules.board.colors, seat_count, rules.teams)
    return (way for way in ways if all(way[at] == color for at, color in wishes.items()))


@cache
def _ways(on_board: Colors, seat_count: int, teams: bool) -> list[Colors]:
    """Partners sit opposite, and so do two players."""
    ways = list(permutations(on_board, seat_count))
    if teams or seat_count == 2:
        return [way for way in ways if _clockwise(way[:: seat_count // 2]) in TEAMS]
    return ways


def _is_lopsided(rules: Rules, seat_count: int) -> bool:
    return len(rules.board.colors) - seat_count == 1


def _clockwise(colors: Colors) -> Colors:
    return tuple(color for color in Color if color in colors)


def _is_clockwise(colors: Colors) -> bool:
    return colors == turn_order(colors, colors[0])
