"""Where a die takes a pawn, and what can stop it."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.board import HOME, SQUARE, YARD, Color
from games.engine.errors import IllegalError, MalformedError
from games.engine.rules import Rules
from games.engine.state import Pawns, State

FACES = range(1, 7)
SIX = 6


class Obstacle(StrEnum):
    """Why a pawn cannot use a die."""

    NEEDS_SIX = "needs_six"
    OVERSHOOTS = "overshoots"
    ALREADY_HOME = "already_home"
    BLOCKADE = "blockade"
    STAR_TAKEN = "star_taken"


class _Way(NamedTuple):
    """The main-path squares that a move touches."""

    squares: frozenset[int | None]
    landing: int | None  # None if the move ends beyond the main path


def destination(progress: int, die: int) -> int:
    return 0 if progress == YARD else progress + die


def _way(color: Color, progress: int, die: int) -> _Way | Obstacle:
    if progress == HOME:
        return Obstacle.ALREADY_HOME
    if progress == YARD and die != SIX:
        return Obstacle.NEEDS_SIX
    target = destination(progress, die)
    if target > HOME:
        return Obstacle.OVERSHOOTS
    walked = frozenset(SQUARE[color][step] for step in range(progress + 1, target + 1))
    return _Way(walked - {None}, SQUARE[color][target])


# Every move on an empty board, so that a roll has only the opponents left to look at.
_WAYS = {
    color: {die: {progress: _way(color, progress, die) for progress in squares} for die in FACES}
    for color, squares in SQUARE.items()
}


def check_die(die: int) -> None:
    if type(die) is not int:
        raise MalformedError("a die must be a whole number")
    if not 1 <= die <= SIX:
        raise IllegalError("a die shows 1 to 6")


def obstacles(state: State, die: int) -> dict[int, Obstacle]:
    """Say why each pawn of the player on turn cannot use `die`. Pawns that can are left out."""
    check_die(die)
    if state.turn is None:
        raise IllegalError("the match has ended")
    own, opposed = _sides(state, state.turn)
    found = {}
    for pawn, progress in enumerate(own):
        way = _WAYS[state.turn][die][progress]
        if obstacle := _blocked(state.rules, way, opposed) if isinstance(way, _Way) else way:
            found[pawn] = obstacle
    return found


def movable_pawns(state: State, color: Color, die: int) -> tuple[int, ...]:
    """The pawns that have no obstacle. Every roll asks this, so it gathers no reasons."""
    own, opposed = _sides(state, color)
    ways = _WAYS[color][die]
    movable: tuple[int, ...] = ()
    for pawn, progress in enumerate(own):
        way = ways[progress]
        if type(way) is _Way and (
            way.squares.isdisjoint(opposed) or not _blocked(state.rules, way, opposed)
        ):
            movable += (pawn,)
    return movable


def _sides(state: State, color: Color) -> tuple[Pawns, list[int | None]]:
    """Return this color's pawns, and the square of every opposing pawn."""
    opposed: list[int | None] = []
    for seat, other in enumerate(state.colors):
        if other is color:
            own = state.pawns[seat]
        else:
            square = SQUARE[other]
            a, b, c, d = state.pawns[seat]
            opposed += square[a], square[b], square[c], square[d]
    return own, opposed


def _blocked(rules: Rules, way: _Way, opposed: list[int | None]) -> Obstacle | None:
    stars = rules.stars
    # Blockades first: a star stops a pawn only at the very end of its way.
    for square in way.squares.intersection(opposed) - stars:
        if opposed.count(square) > 1 and (rules.blockades or square == way.landing):
            return Obstacle.BLOCKADE
    if way.landing in stars and way.landing in opposed and not rules.shared_stars:
        return Obstacle.STAR_TAKEN
    return None
