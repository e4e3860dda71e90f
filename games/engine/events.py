"""The three things that a player can do, and a stop. All else follows from them.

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


@dataclass(frozen=True, slots=True)
class Stop:
    """Ends the match where it stands. It is no player's doing."""


Event = Roll | Move | Resign | Stop
