"""Who won, and where the others placed."""

from games.engine.board import HOME, YARD, Color
from games.engine.sides import Side, side_of
from games.engine.state import State


def places(state: State) -> dict[Color, int] | None:
    """Each color's place once the match has ended, else None. Equals share one: 1, 2, 2, 4."""
    if state.turn is not None:
        return None
    scores = {color: _score(state, side_of(state.rules, color)) for color in state.colors}
    return {
        color: 1 + sum(other > score for other in scores.values())
        for color, score in scores.items()
    }


def places_so_far(state: State) -> dict[Color, int]:
    """Everyone's at the end, and until then those of the colors that have finished or resigned."""
    finished = {color: place for place, color in enumerate(state.finished, 1)}
    resigned = {color: len(state.colors) - n for n, color in enumerate(state.resigned)}
    return places(state) or finished | resigned


def winners(state: State) -> Side:
    """The colors in first place, or none so far.

    Under `play_on` it is taken before the end. After a stop, several sides can share it.
    """
    return tuple(color for color, place in places_so_far(state).items() if place == 1)


def leaders(state: State) -> Side:
    """Who would be in first place if the match were stopped now."""
    return winners(state._replace(turn=None))


def is_tied(state: State) -> bool:
    """Whether opposing sides share first place."""
    return len({side_of(state.rules, color) for color in winners(state)}) > 1


def _score(state: State, side: Side) -> tuple[int, ...]:
    for color in side:
        if color in state.resigned:
            return (0, state.resigned.index(color))
        if color in state.finished:
            return (2, -state.finished.index(color))
    pawns = [max(progress, YARD) for color in side for progress in state.pawns_of(color)]
    return (1, pawns.count(HOME), sum(pawns))
