"""Where a die takes a pawn, and what can stop it."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from games.engine.board import BEFORE_START, HOME, YARD, Board, Color
from games.engine.errors import IllegalError, MalformedError
from games.engine.rules import Rules
from games.engine.sides import partner_of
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
    progress: int  # at its end


def route(board: Board, progress: int, die: int, *, locked: bool = False) -> list[int]:
    """The progress after each step of a move, whether or not the move is legal."""
    steps = []
    for _ in range(1 if progress == YARD else die):
        laps = locked and progress == board.lap_end
        progress = BEFORE_START if laps else max(progress + 1, 0)
        steps.append(progress)
    return steps


def _way(
    board: Board, color: Color, progress: int, die: int, locked: bool, enters: bool
) -> _Way | Obstacle:
    if progress == HOME:
        return Obstacle.ALREADY_HOME
    if progress == YARD and not enters:
        return Obstacle.NEEDS_SIX
    steps = route(board, progress, die, locked=locked)
    if steps[-1] > HOME:
        return Obstacle.OVERSHOOTS
    walked = [board.square[color][step] for step in steps]
    return _Way(frozenset(walked) - {None}, walked[-1], steps[-1])


# Every move on an empty board, so that a roll has only the opponents left to look at.
@cache
def _ways(
    board: Board, color: Color, die: int, locked: bool, enters: bool
) -> dict[int, _Way | Obstacle]:
    return {at: _way(board, color, at, die, locked, enters) for at in board.square[color]}


def destination(state: State, color: Color, progress: int, die: int) -> int:
    """Where a legal move takes a pawn of this color."""
    way = _ways(state.rules.board, color, die, color in state.locked, True)[progress]
    assert type(way) is _Way
    return way.progress


def check_die(die: int) -> None:
    if type(die) is not int:
        raise MalformedError("a die must be a whole number")
    if not 1 <= die <= SIX:
        raise IllegalError("a die shows 1 to 6")


def obstacles(state: State, die: int) -> dict[int, Obstacle]:
    """Say why the player on turn cannot use `die` for each pawn. Movable pawns are left out."""
    check_die(die)
    if state.turn is None:
        raise IllegalError("the match has ended")
    color = state.moved_by(state.turn)
    own, opposed = _own_and_opposed(state, color)
    rules = state.rules
    ways = _ways(rules.board, color, die, color in state.locked, die in rules.entering_faces)
    found = {}
    for pawn, progress in enumerate(own):
        way = ways[progress]
        if obstacle := _blocked(rules, way, opposed) if isinstance(way, _Way) else way:
            found[pawn] = obstacle
    return found


def distinct_moves(state: State) -> tuple[int, ...]:
    """The pawns that can move, with a stack counted once, by its lowest number."""
    own = state.pawns_of(state.moved_by(state.turn)) if state.turn else ()
    return tuple(pawn for pawn in state.movable if own.index(own[pawn]) == pawn)


def movable_pawns(state: State, color: Color, die: int) -> tuple[int, ...]:
    """This color's pawns that have no obstacle. Every roll asks this, so it gathers no reasons."""
    own, opposed = _own_and_opposed(state, color)
    rules = state.rules
    ways = _ways(rules.board, color, die, color in state.locked, die in rules.entering_faces)
    movable: tuple[int, ...] = ()
    for pawn, progress in enumerate(own):
        way = ways[progress]
        if type(way) is _Way and (
            way.squares.isdisjoint(opposed) or not _blocked(rules, way, opposed)
        ):
            movable += (pawn,)
    return movable


def _own_and_opposed(state: State, color: Color) -> tuple[Pawns, list[int | None]]:
    """Return this color's pawns, and the square of every opposing pawn."""
    rules, pawns = state.rules, state.pawns
    squares, partner = rules.board.square, rules.teams and partner_of(rules, color)
    opposed: list[int | None] = []
    for seat, other in enumerate(state.colors):
        if other is color:
            own = pawns[seat]
        elif other is not partner:
            square = squares[other]
            a, b, c, d = pawns[seat]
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
