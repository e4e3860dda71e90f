"""Applying an event: the one function through which a match advances."""

from enum import StrEnum
from functools import partial
from typing import NamedTuple

from games.engine.board import HOME, PAWNS, YARD, Color
from games.engine.errors import IllegalError, MalformedError
from games.engine.events import Event, Move, Resign, Roll, Stop
from games.engine.movement import SIX, check_die, destination, movable_pawns, obstacles
from games.engine.sides import side_of
from games.engine.state import Pawns, State, has_won

SIXES_THAT_END_A_TURN = 3
TRIES = 3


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
    TRY = "try"
    LAPPED = "lapped"
    UNLOCKED = "unlocked"
    FINISHED = "finished"


class Step(NamedTuple):
    """The state after an event, and what happened on the way."""

    state: State
    effects: tuple[Effect, ...] = ()
    captured: Color | None = None

    @property
    def finishes(self) -> bool:
        """Whether a move has brought home the last pawn that its side needs."""
        return Effect.HOME in self.effects and self.effects[-1] in (Effect.ENDED, Effect.FINISHED)


def apply(state: State, event: Event) -> Step:
    """Play one event. Raises IllegalError if the rules forbid it, MalformedError if it is none."""
    turn = state.turn
    if turn is None:
        raise IllegalError("the match has ended")
    if type(event) is Roll and event.color == turn:
        return _roll(state, turn, event.die)
    if type(event) is Move and event.color == turn:
        return _move(state, turn, event.pawn)
    if type(event) is Roll or type(event) is Move:
        raise IllegalError(f"it is {turn}'s turn, not {event.color}'s")
    if type(event) is Resign:
        return _resign(state, turn, event.color)
    if type(event) is Stop:
        return _end_match(state, ())
    raise MalformedError("an event must be a Roll, a Move, a Resign or a Stop")


# These take every field, in order. The classes' own constructors, and `_replace` more so, would
# take a large share of a simulation's time.
_state = partial(tuple.__new__, State)
_step = partial(tuple.__new__, Step)


def _roll(state: State, color: Color, die: int) -> Step:
    rules, colors, pawns, resigned, _, sixes, held, _, tries, locked, finished = state
    if held is not None:
        raise IllegalError(f"{color} must play the {held} before rolling again")
    check_die(die)
    sixes = sixes + 1 if die == SIX else 0
    if sixes == SIXES_THAT_END_A_TURN and rules.three_sixes:
        return _end_turn(state, color, pawns, (Effect.THIRD_SIX,))
    owner = state.moved_by(color) if rules.teams else color
    effects: tuple[Effect, ...] = ()
    if movable := movable_pawns(state, owner, die):
        held = die
    elif die == SIX:
        effects = (Effect.ROLL_LOST, Effect.EXTRA_ROLL)
    elif rules.three_tries and state.has_tries(color):
        tries += 1
        if tries == TRIES:
            return _end_turn(state, color, pawns, (Effect.ROLL_LOST, Effect.TRY))
        effects = (Effect.ROLL_LOST, Effect.TRY, Effect.EXTRA_ROLL)
    else:
        return _end_turn(state, color, pawns, (Effect.ROLL_LOST,))
    after = (rules, colors, pawns, resigned, color, sixes, held, movable, tries, locked, finished)
    return _step((_state(after), effects, None))


def _move(state: State, color: Color, pawn: int) -> Step:
    rules, colors, pawns, resigned, _, sixes, die, movable, tries, locked, finished = state
    if type(pawn) is not int:
        raise MalformedError("a pawn must be a whole number")
    if die is None:
        raise IllegalError(f"{color} must roll before moving")
    owner = state.moved_by(color) if rules.teams else color
    if pawn not in movable:
        if pawn not in range(PAWNS):
            raise IllegalError("pawns are numbered 0 to 3")
        obstacle = obstacles(state, die)[pawn]
        raise IllegalError(f"{owner}'s pawn {pawn} cannot use a {die}: {obstacle}")

    seat = colors.index(owner)
    origin = pawns[seat][pawn]
    target = destination(state, owner, origin, die)
    pawns = _placed(pawns, seat, pawn, target)
    square = rules.board.square[owner][target]
    effects: tuple[Effect, ...] = (Effect.ENTERED,) if origin == YARD else ()
    if owner in locked and origin + die > rules.board.lap_end:
        effects += (Effect.LAPPED,)
    captured = None
    again = die == SIX

    if target == HOME:
        effects += (Effect.HOME,)
        if has_won(arrived := state._replace(pawns=pawns), side_of(rules, color)):
            return _finish(arrived, color, effects)
        again = again or rules.home_bonus
    elif square in rules.stars:
        effects += (Effect.STAR,)
    elif square is not None and (holder := _holder(state, square)):
        other, met = holder
        side = side_of(rules, color)
        if other not in side:
            captured, pawns = other, _placed(pawns, colors.index(other), met, YARD)
            effects += (Effect.CAPTURE,)
            again = again or rules.capture_bonus
            if color in locked:
                locked = tuple(still for still in locked if still not in side)
                state = state._replace(locked=locked)
                effects += (Effect.UNLOCKED,)
        elif rules.blockades:
            effects += (Effect.BLOCKADE,)

    if not again:
        return _end_turn(state, color, pawns, effects, captured)
    after = (rules, colors, pawns, resigned, color, sixes, None, (), tries, locked, finished)
    return _step((_state(after), (*effects, Effect.EXTRA_ROLL), captured))


def _finish(state: State, color: Color, effects: tuple[Effect, ...]) -> Step:
    """This color's side has all the pawns home that it needs."""
    if state.rules.play_on:
        state = state._replace(finished=(*state.finished, color))
    if not state.rules.play_on or len(state.in_play) == 1:
        return _end_match(state, effects)
    left = tuple(HOME if progress == HOME else YARD for progress in state.pawns_of(color))
    pawns = _with_pawns(state.pawns, state.colors.index(color), left)
    return _end_turn(state, color, pawns, (*effects, Effect.FINISHED))


def _resign(state: State, turn: Color, color: Color) -> Step:
    if color not in state.colors:
        raise IllegalError(f"{color} is not playing")
    if color in state.resigned:
        raise IllegalError(f"{color} has already resigned")
    if color in state.finished:
        raise IllegalError(f"{color} has already finished")
    pawns = _with_pawns(state.pawns, state.colors.index(color), (YARD,) * PAWNS)
    after = state._replace(pawns=pawns, resigned=(*state.resigned, color))
    if state.rules.teams or len(after.in_play) == 1:
        return _end_match(after, ())
    if color == turn:
        return _end_turn(after, turn, pawns, ())
    if after.die is None:
        return Step(after)
    # The pawns that left may have stood in the way of the die in hand.
    return Step(after._replace(movable=movable_pawns(after, turn, after.die)))


def _end_turn(
    state: State,
    color: Color,
    pawns: tuple[Pawns, ...],
    effects: tuple[Effect, ...],
    captured: Color | None = None,
) -> Step:
    rules, colors, _, resigned, _, _, _, _, _, locked, finished = state
    clockwise = rules.board.after
    turn = clockwise[color]
    while turn not in colors or turn in resigned or turn in finished:
        turn = clockwise[turn]
    after = (rules, colors, pawns, resigned, turn, 0, None, (), 0, locked, finished)
    return _step((_state(after), effects, captured))


def _end_match(state: State, effects: tuple[Effect, ...]) -> Step:
    ended = state._replace(turn=None, sixes=0, die=None, movable=(), tries=0)
    return Step(ended, (*effects, Effect.ENDED))


def _placed(pawns: tuple[Pawns, ...], seat: int, pawn: int, progress: int) -> tuple[Pawns, ...]:
    own = list(pawns[seat])
    own[pawn] = progress
    return _with_pawns(pawns, seat, tuple(own))


def _with_pawns(pawns: tuple[Pawns, ...], seat: int, own: Pawns) -> tuple[Pawns, ...]:
    changed = list(pawns)
    changed[seat] = own
    return tuple(changed)


def _holder(state: State, square: int) -> tuple[Color, int] | None:
    """Find a pawn on a main-path square, as its color and number."""
    progress, pawns = state.rules.board.progress, state.pawns
    for seat, color in enumerate(state.colors):
        if (there := progress[color][square]) in pawns[seat]:
            return color, pawns[seat].index(there)
    return None
