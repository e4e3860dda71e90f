"""A position, and how a match gets its first one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.board import HOME, PAWNS, SEATING, SQUARE, YARD, Color
from games.engine.errors import MalformedError
from games.engine.rules import Rules

Pawns = tuple[int, ...]


class State(NamedTuple):
    rules: Rules
    colors: tuple[Color, ...]
    pawns: tuple[Pawns, ...]  # the progress of each pawn, in the order of `colors`
    resigned: tuple[Color, ...]  # the first to leave comes first
    turn: Color | None  # None once the match has ended
    sixes: int = 0  # rolled in a row by the player on turn
    die: int | None = None  # set only while a move is awaited
    movable: tuple[int, ...] = ()

    def pawns_of(self, color: Color) -> Pawns:
        return self.pawns[self.colors.index(color)]


class Setup(NamedTuple):
    """A position to start from in place of the opening."""

    turn: Color
    pawns: Mapping[Color, Pawns]


def start(rules: Rules, colors: Sequence[Color], setup: Setup | None = None) -> State:
    """Return the first state of a match, or raise MalformedError if there can be none."""
    seated = tuple(color for color in Color if color in colors)
    if tuple(colors) != seated or len(seated) not in SEATING:
        raise MalformedError(
            f"colors must be two to four different colors, in the order {', '.join(Color)}"
        )
    if setup is None:
        opening = (0,) * rules.pawns_out + (YARD,) * (PAWNS - rules.pawns_out)
        return State(rules, seated, (opening,) * len(seated), (), seated[0])
    _check_setup(rules, seated, setup)
    pawns = tuple(tuple(setup.pawns[color]) for color in seated)
    return State(rules, seated, pawns, (), Color(setup.turn))


def _check_setup(rules: Rules, colors: tuple[Color, ...], setup: Setup) -> None:
    if set(setup.pawns) != set(colors):
        raise MalformedError(f"the setup must place the pawns of exactly {', '.join(colors)}")
    if setup.turn not in colors:
        raise MalformedError(f"the setup gives the turn to {setup.turn}, who is not playing")
    shareable = rules.stars if rules.shared_stars else frozenset()
    holders: dict[int, Color] = {}
    for color, pawns in setup.pawns.items():
        if len(pawns) != PAWNS or not all(YARD <= progress <= HOME for progress in pawns):
            raise MalformedError(f"the setup must give {color} four pawns, each from -1 to 56")
        if pawns.count(HOME) >= rules.pawns_to_win:
            raise MalformedError(f"{color} has already won in the setup")
        for progress in pawns:
            square = SQUARE[color][progress]
            if square is None or square in shareable:
                continue
            if holders.setdefault(square, color) != color:
                raise MalformedError(f"{holders[square]} and {color} cannot share square {square}")
