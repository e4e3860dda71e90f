from games.engine.board import HOME, Color
from games.engine.state import State


def places(state: State) -> dict[Color, int] | None:
    """Each color's place once the match has ended, else None. Equals share one: 1, 2, 2, 4."""
    if state.turn is not None:
        return None
    scores = {color: _score(state, color) for color in state.colors}
    return {
        color: 1 + sum(other > score for other in scores.values())
        for color, score in scores.items()
    }


def _score(state: State, color: Color) -> tuple[int, ...]:
    if color in state.resigned:
        return (0, state.resigned.index(color))
    pawns = state.pawns_of(color)
    return (1, pawns.count(HOME), sum(pawns))
