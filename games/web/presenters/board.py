"""A position as the shapes that templates/board/board.svg draws."""

from collections import defaultdict
from typing import NamedTuple

from games.engine import HOME, YARD, Color, Rules, Setup, State, start
from games.engine.board import SQUARE, STARS
from games.engine.movement import destination
from games.web.presenters import geometry
from games.web.presenters.geometry import Point

SCALES = {YARD: 1.4, HOME: 0.62}

SHOWCASE = start(
    Rules(),
    list(Color),
    Setup(
        Color.RED,
        {
            Color.RED: (YARD, 8, 17, HOME),
            Color.GREEN: (YARD, YARD, 6, 52),
            Color.YELLOW: (YARD, 3, 16, HOME),
            Color.BLUE: (YARD, YARD, 45, 45),
        },
    ),
)


class Pawn(NamedTuple):
    color: Color
    number: int
    progress: int
    at: Point
    scale: float
    movable: bool


class Quarter(NamedTuple):
    color: Color
    angle: int
    starting_square: Point


class Board(NamedTuple):
    quarters: list[Quarter]
    safe_starts: bool
    stars: list[Point]
    blockades: list[Point]
    routes: list[list[Point]]  # of each move on offer, from the pawn to where it would land
    pawns: list[Pawn]


_QUARTERS = [
    Quarter(color, 90 * quarters, geometry.locate(color, 0, 0))
    for color, quarters in geometry.QUARTERS.items()
]
_STARS = [geometry.MAIN_PATH[square] for square in sorted(STARS)]


def draw(state: State) -> Board:
    stars = state.rules.stars
    stacks: defaultdict[Point, list[tuple[Color, int, int]]] = defaultdict(list)
    for color, pawns in zip(state.colors, state.pawns, strict=True):
        if color not in state.resigned:
            for number, progress in enumerate(pawns):
                stacks[geometry.locate(color, number, progress)].append((color, number, progress))

    drawn, blockades = [], []
    for center, stack in stacks.items():
        points, scale = geometry.spread(center, len(stack))
        for at, (color, number, progress) in zip(points, stack, strict=True):
            movable = color == state.turn and number in state.movable
            drawn.append(Pawn(color, number, progress, at, SCALES.get(progress, scale), movable))
        square = SQUARE[color][progress]
        if state.rules.blockades and len(stack) > 1 and square is not None and square not in stars:
            blockades.append(center)

    return Board(
        quarters=_QUARTERS,
        safe_starts=state.rules.safe_starts,
        stars=_STARS,
        blockades=blockades,
        routes=_routes(state),
        # A fixed order lets the browser slide a pawn instead of drawing a new one.
        pawns=sorted(drawn),
    )


def _routes(state: State) -> list[list[Point]]:
    if not (state.turn and state.die):
        return []
    routes = []
    for pawn in state.movable:
        origin = state.pawns_of(state.turn)[pawn]
        steps = range(origin, destination(origin, state.die) + 1)
        routes.append([geometry.locate(state.turn, pawn, step) for step in steps])
    return routes
