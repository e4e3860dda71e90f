"""A position, and how a match gets its first one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.board import BEFORE_START, HOME, PAWNS, YARD, Color
from games.engine.errors import MalformedError
from games.engine.rules import Rules
from games.engine.sides import Side, partner_of, side_of, sides

Pawns = tuple[int, ...]
_ALL_HOME = (HOME,) * PAWNS


class State(NamedTuple):
    rules: Rules
    colors: tuple[Color, ...]
    pawns: tuple[Pawns, ...]  # the progress of each pawn, in the order of `colors`
    resigned: tuple[Color, ...]  # the first to leave comes first
    turn: Color | None  # None once the match has ended
    sixes: int = 0  # rolled in a row by the player on turn
    die: int | None = None  # set only while a move is awaited
    movable: tuple[int, ...] = ()
    tries: int = 0  # lost so far in this turn, under `three_tries`
    locked: tuple[Color, ...] = ()  # under `capture_first`, those whose side has yet to capture
    finished: tuple[Color, ...] = ()  # under `play_on`, in the order of their places

    def pawns_of(self, color: Color) -> Pawns:
        return self.pawns[self.colors.index(color)]

    @property
    def in_play(self) -> tuple[Color, ...]:
        """The colors that have neither resigned nor finished."""
        return tuple(color for color in self.colors if color not in self.resigned + self.finished)

    def moved_by(self, color: Color) -> Color:
        """Whose pawns a player moves: their own, or their partner's once their own are all home."""
        if self.rules.teams and self.pawns_of(color) == _ALL_HOME:
            return partner_of(self.rules, color) or color
        return color

    def has_tries(self, color: Color) -> bool:
        """Whether a roll that this player loses is a try."""
        pawns = self.pawns_of(self.moved_by(color))
        return self.rules.three_tries and {YARD, HOME}.issuperset(pawns)


class Setup(NamedTuple):
    """A position to start from in place of the opening."""

    turn: Color
    pawns: Mapping[Color, Pawns]
    unlocked: tuple[Color, ...] = ()  # one partner stands for both


def start(rules: Rules, colors: Sequence[Color], setup: Setup | None = None) -> State:
    """Return the first state of a match, or raise MalformedError if there can be none."""
    seated = _checked_colors(rules, colors)
    if rules.teams and seated != rules.board.colors:
        raise MalformedError(f"teams needs four colors, not {len(seated)}")
    if setup is None:
        opening = (0,) * rules.pawns_out + (YARD,) * (PAWNS - rules.pawns_out)
        locked = seated if rules.capture_first else ()
        return State(rules, seated, (opening,) * len(seated), (), seated[0], locked=locked)
    _check_names(rules, seated, setup)
    pawns = tuple(tuple(setup.pawns[color]) for color in seated)
    unlocked = {other for color in setup.unlocked for other in side_of(rules, color)}
    locked = tuple(color for color in seated if rules.capture_first and color not in unlocked)
    state = State(rules, seated, pawns, (), Color(setup.turn), locked=locked)
    _check_progress(state)
    _check_sharing(state)
    return state


def has_won(state: State, side: Side) -> bool:
    """Whether a side has as many pawns home as it needs."""
    home = sum(state.pawns_of(color).count(HOME) for color in side)
    return home >= state.rules.pawns_to_win * len(side)


def _checked_colors(rules: Rules, colors: Sequence[Color]) -> tuple[Color, ...]:
    on_board = rules.board.colors
    if strays := [color for color in Color if color in colors and color not in on_board]:
        raise MalformedError(
            f"only a board with the option six_arms has {' and '.join(strays)}: "
            f"this one has {', '.join(on_board)}"
        )
    seated = tuple(color for color in on_board if color in colors)
    if tuple(colors) != seated or len(seated) < 2:
        most = "six" if rules.six_arms else "four"
        raise MalformedError(
            f"colors must be two to {most} different colors, in the order {', '.join(on_board)}"
        )
    return seated


def _check_names(rules: Rules, colors: tuple[Color, ...], setup: Setup) -> None:
    if set(setup.pawns) != set(colors):
        raise MalformedError(f"the setup must place the pawns of exactly {', '.join(colors)}")
    if setup.turn not in colors:
        raise MalformedError(f"the setup gives the turn to {setup.turn}, who is not playing")
    if setup.unlocked and not rules.capture_first:
        raise MalformedError("the setup has unlocked, which needs the option capture_first")
    for color in setup.unlocked:
        if color not in colors:
            raise MalformedError(f"the setup unlocks {color}, who is not playing")


def _check_progress(state: State) -> None:
    lap_end = state.rules.board.lap_end
    lowest = BEFORE_START if state.rules.capture_first else YARD
    for color, pawns in zip(state.colors, state.pawns, strict=True):
        if len(pawns) != PAWNS or not all(lowest <= progress <= HOME for progress in pawns):
            raise MalformedError(
                f"the setup must give {color} four pawns, each from {lowest} to 56"
            )
        if color in state.locked and max(pawns) > lap_end:
            raise MalformedError(
                f"{color} is locked in the setup, so no pawn can be past {lap_end}"
            )
    for side in sides(state.rules, state.colors):
        if has_won(state, side):
            raise MalformedError(f"{' with '.join(side)} has already won in the setup")


def _check_sharing(state: State) -> None:
    shareable = state.rules.stars if state.rules.shared_stars else frozenset()
    holders: dict[int, Color] = {}
    for color, pawns in zip(state.colors, state.pawns, strict=True):
        for progress in pawns:
            square = state.rules.board.square[color][progress]
            if square is None or square in shareable:
                continue
            if holders.setdefault(square, color) not in side_of(state.rules, color):
                raise MalformedError(f"{holders[square]} and {color} cannot share square {square}")
