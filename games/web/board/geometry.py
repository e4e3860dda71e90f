"""Where things are drawn. The origin is the board's center, and red's yard is top left.

Only red's quarter is spelled out: each next color's is a quarter turn clockwise.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.engine import HOME, YARD, Color
from games.engine.board import LAP_END, SQUARE

CELL = 40
ALONE, BESIDE = 1.25, 1.05  # a pawn's scale, without and with a neighbor
# Within a square. The first two lie opposite.
CORNERS = [(-9, -9), (9, 9), (9, -9), (-9, 9)]
_SIDES = [(CELL, 0), (-CELL, 0), (0, CELL), (0, -CELL)]


class Point(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"

    def turned(self, quarters: int) -> "Point":
        return Point(-self.y, self.x).turned(quarters - 1) if quarters else self


def _cell(column: int, row: int) -> Point:
    return Point((column - 7) * CELL, (row - 7) * CELL)


QUARTERS = {color: quarters for quarters, color in enumerate(Color)}

RED_PATH = [
    *(_cell(column, 6) for column in range(1, 6)),
    *(_cell(6, row) for row in range(5, -1, -1)),
    _cell(7, 0),
    _cell(8, 0),
]
RED_HOME_PATH = [_cell(column, 7) for column in range(1, 6)]
# One place for each pawn.
RED_YARD = [Point(-142, -218), Point(-142, -142), Point(-218, -218), Point(-218, -142)]
RED_HOME = [Point(-44, -11), Point(-44, 11), Point(-46, -33), Point(-46, 33)]

MAIN_PATH = [point.turned(quarters) for quarters in QUARTERS.values() for point in RED_PATH]


@cache
def locate(color: Color, pawn: int, progress: int) -> Point:
    if (square := SQUARE[color][progress]) is not None:
        return MAIN_PATH[square]
    if progress in (YARD, HOME):
        return (RED_YARD if progress == YARD else RED_HOME)[pawn].turned(QUARTERS[color])
    return RED_HOME_PATH[progress - LAP_END - 1].turned(QUARTERS[color])


@cache
def _beside(center: Point) -> frozenset[Point]:
    return frozenset(Point(center.x + x, center.y + y) for x, y in _SIDES)


def spread(center: Point, count: int, occupied: Iterable[Point]) -> tuple[list[Point], float]:
    """Return places for the colors on one square, and the scale at which all stay visible."""
    if count == 1:
        # A pawn is taller than its square, and any side may be up for some viewer.
        return [center], ALONE if _beside(center).isdisjoint(occupied) else BESIDE
    corners = [Point(center.x + x, center.y + y) for x, y in CORNERS]
    return corners[:count], 0.8 if count == 2 else 0.68
