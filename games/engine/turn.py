"""Applying an event: the one function through which a match advances."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.board import HOME, PAWNS, PROGRESS, SQUARE, YARD, Color
from games.engine.errors import IllegalError, MalformedError
from games.engine.events import Event, Move, Resign, Roll
from games.engine.movement import SIX, check_die, destination, movable_pawns, obstacles
from games.engine.state import Pawns, State

SIXES_THAT_END_A_TURN = 3


class Effect(StrEnum):
    """Something that an event brought about."""

    ROLL_LOST = "roll_lost"
    THIRD_SIX = "third_six"
    ENTERED = "entered"
    CAPTURE = "capture"
    BLOCKADE = "blockade"
    STAR = "star"
    HOME = "home"
    EXTRA_ROLL = "extra_roll"
    ENDED = "ended"


class Step(NamedTuple):
    """The state after an event, and what happened on the way."""

    state: State
    effects: tuple[Effect, ...] = ()
    captured: Color | None = None


def apply(state: State, event: Event) -> Step:
    """Play one event. Raises IllegalError if the rules forbid it, MalformedError if it is none."""
    turn = state.turn
    if turn is None:
        raise IllegalError("the match has ended")
    if type(event) is Roll or type(event) is Move:
        if event.color != turn:
            raise IllegalError(f"it is {turn}'s turn, not {event.color}'s")
        if isinstance(event, Roll):
            return _roll(state, turn, event.die)
        return _move(state, turn, event.pawn)
    if type(event) is Resign:
        return _resign(state, turn, event.color)
    raise MalformedError("an event must be a Roll, a Move or a Resign")


# States are built field by field: `_replace` takes over twice as long.


def _roll(state: State, color: Color, die: int) -> Step:
    rules, colors, pawns, resigned, _, sixes, held, _ = state
    if held is not None:
        raise IllegalError(f"{color} must play the {held} before rolling again")
    check_die(die)
    sixes = sixes + 1 if die == SIX else 0
    if sixes == SIXES_THAT_END_A_TURN:
        return Step(State(rules, colors, pawns, resigned, _next(state, color)), (Effect.THIRD_SIX,))
    if movable := movable_pawns(state, color, die):
        return Step(State(rules, colors, pawns, resigned, color, sixes, die, movable))
    if die == SIX:
        again = State(rules, colors, pawns, resigned, color, sixes)
        return Step(again, (Effect.ROLL_LOST, Effect.EXTRA_ROLL))
    return Step(State(rules, colors, pawns, resigned, _next(state, color)), (Effect.ROLL_LOST,))


def _move(state: State, color: Color, pawn: int) -> Step:
    rules, colors, _, resigned, _, sixes, die, movable = state
    if type(pawn) is not int:
        raise MalformedError("a pawn must be a whole number")
    if die is None:
        raise IllegalError(f"{color} must roll before moving")
    if pawn not in movable:
        if pawn not in range(PAWNS):
            raise IllegalError("pawns are numbered 0 to 3")
        obstacle = obstacles(state, die)[pawn]
        raise IllegalError(f"{color}'s pawn {pawn} cannot use a {die}: {obstacle}")

    seat = colors.index(color)
    pawns = list(state.pawns)
    origin = pawns[seat][pawn]
    target = destination(origin, die)
    own = pawns[seat] = _placed(pawns[seat], pawn, target)
    square = SQUARE[color][target]
    effects: tuple[Effect, ...] = (Effect.ENTERED,) if origin == YARD else ()
    captured = None
    again = die == SIX

    if target == HOME:
        effects += (Effect.HOME,)
        if own.count(HOME) >= rules.pawns_to_win:
            return Step(
                State(rules, colors, tuple(pawns), resigned, None), (*effects, Effect.ENDED)
            )
        again = again or rules.home_bonus
    elif square in rules.stars:
        effects += (Effect.STAR,)
    elif square is not None:
        if victim := _victim(state, color, square):
            captured, lost = victim
            pawns[colors.index(captured)] = _placed(state.pawns_of(captured), lost, YARD)
            effects += (Effect.CAPTURE,)
            again = again or rules.capture_bonus
        elif rules.blockades and own.count(target) > 1:
            effects += (Effect.BLOCKADE,)

    if again:
        after = State(rules, colors, tuple(pawns), resigned, color, sixes)
        return Step(after, (*effects, Effect.EXTRA_ROLL), captured)
    return Step(
        State(rules, colors, tuple(pawns), resigned, _next(state, color)), effects, captured
    )


def _resign(state: State, turn: Color, color: Color) -> Step:
    if color not in state.colors:
        raise IllegalError(f"{color} is not playing")
    if color in state.resigned:
        raise IllegalError(f"{color} has already resigned")
    pawns = list(state.pawns)
    pawns[state.colors.index(color)] = (YARD,) * PAWNS
    rest = (state.rules, state.colors, tuple(pawns), (*state.resigned, color))
    if len(state.resigned) + 2 == len(state.colors):
        return Step(State(*rest, None), (Effect.ENDED,))
    if color == turn:
        return Step(State(*rest, _next(state, color)))
    after = State(*rest, turn, state.sixes, state.die)
    if after.die is None:
        return Step(after)
    # The pawns that left may have stood in the way of the die in hand.
    return Step(after._replace(movable=movable_pawns(after, turn, after.die)))


def _placed(pawns: Pawns, pawn: int, progress: int) -> Pawns:
    moved = list(pawns)
    moved[pawn] = progress
    return tuple(moved)


def _victim(state: State, color: Color, square: int) -> tuple[Color, int] | None:
    """Find the opposing pawn on a square, as its color and number."""
    for seat, other in enumerate(state.colors):
        progress = PROGRESS[other].get(square)
        if progress in state.pawns[seat] and other is not color:
            return other, state.pawns[seat].index(progress)
    return None


def _next(state: State, color: Color) -> Color:
    following = state.colors[(state.colors.index(color) + 1) % len(state.colors)]
    return _next(state, following) if following in state.resigned else following
