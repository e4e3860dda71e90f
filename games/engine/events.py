"""The three things that a player can do. All else follows from them.

These are not named tuples, under which `Roll(red, 2)` would equal `Move(red, 2)`.
"""

from dataclasses import dataclass

from games.engine.board import Color


@dataclass(frozen=True, slots=True)
class Roll:
    color: Color
    die: int


@dataclass(frozen=True, slots=True)
class Move:
    color: Color
    pawn: int


@dataclass(frozen=True, slots=True)
class Resign:
    color: Color


Event = Roll | Move | Resign
