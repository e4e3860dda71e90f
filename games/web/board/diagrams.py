"""The pictures of the rules page. The engine decides what each shows, and what its caption says."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine import HOME, PRESETS, YARD, Color, Move, Roll, Rules, Setup, apply, start
from games.engine.board import FOUR_ARMS, PAWNS
from games.matches.choices import Actor, SeatColor
from games.matches.log import Log
from games.web.board import narration, shapes


class Example(NamedTuple):
    """Red rolls, and tries its last listed pawn. It all happens on the arm beside its yard."""

    die: int
    red: tuple[int, ...]
    green: tuple[int, ...] = ()
    rules: Rules = PRESETS["official"]
    yellow: tuple[int, ...] = ()
    sixes: int = 0  # that red has just rolled


# Green's progress is 13 less than the square's number, and 39 more once it has passed square 0.
EXAMPLES = {
    "come_out": Example(6, red=(YARD, YARD)),
    "move": Example(3, red=(1,)),
    "capture": Example(3, red=(0,), green=(42,)),
    "start_capture": Example(6, red=(YARD, YARD), green=(39,)),
    "star_taken": Example(3, red=(44,), green=(34,)),
    "star_passed": Example(5, red=(44,), green=(34, 34)),
    "blockade": Example(4, red=(0,), green=(41, 41)),
    "pair_passed": Example(4, red=(0,), green=(41, 41), rules=PRESETS["relaxed"]),
    "turn_in": Example(5, red=(48,)),
    "home": Example(3, red=(53,)),
    "overshoot": Example(5, red=(53,)),
}

# One for each option, as it is when changed.
OPTION_EXAMPLES = {
    "teams": Example(3, red=(0,), yellow=(29,), rules=Rules(teams=True)),
    "play_on": Example(3, red=(HOME, HOME, HOME, 53), green=(42,), rules=Rules(play_on=True)),
    "capture_first": Example(5, red=(48,), rules=Rules(capture_first=True)),
    "enter_on_one": Example(1, red=(YARD, YARD), rules=Rules(enter_on_one=True)),
    "three_tries": Example(4, red=(YARD, YARD), rules=Rules(three_tries=True)),
    "three_sixes": Example(6, red=(45,), rules=Rules(three_sixes=False), sixes=2),
    "capture_bonus": Example(3, red=(0,), green=(42,), rules=Rules(capture_bonus=False)),
    "home_bonus": Example(3, red=(53,), rules=Rules(home_bonus=True)),
    "blockades": Example(4, red=(0,), green=(41, 41), rules=Rules(blockades=False)),
    "safe_starts": Example(6, red=(YARD, YARD), green=(39,), rules=Rules(safe_starts=True)),
    "shared_stars": Example(3, red=(44,), green=(34,), rules=Rules(shared_stars=True)),
    "pawns_out": Example(3, red=(0, 0), rules=Rules(pawns_out=2)),
    "pawns_to_win": Example(3, red=(53,), rules=Rules(pawns_to_win=1)),
}


class Diagram(NamedTuple):
    board: SafeString
    die: int
    caption: str


def draw(example: Example) -> Diagram:
    listed = (example.red, example.green, example.yellow, ())
    pawns = dict(zip(FOUR_ARMS.colors, map(_padded, listed), strict=True))
    opening = start(example.rules, list(pawns), Setup(Color.RED, pawns))
    opening = opening._replace(sixes=example.sixes)
    log = Log(opening).then(Roll(Color.RED, example.die), Actor.PLAYER)
    pawn = len(example.red) - 1
    allowed = pawn in log.state.movable
    shown = log.state if allowed else opening
    if allowed:
        log = log.then(Move(Color.RED, pawn), Actor.PLAYER)
    told = narration.tell(log.recent[-1], {color: str(SeatColor(color).label) for color in pawns})
    picture = shapes.draw(shown, [shapes.route(shown, pawn, example.die)])
    again = _("Red rolls again.") if log.state.turn == Color.RED else ""
    return Diagram(picture.svg(diagram=True), example.die, f"{told.text} {again}".strip())


def starting_position(rules: Rules) -> SafeString:
    return shapes.draw(start(rules, rules.board.colors)).svg()


def showcase() -> SafeString:
    """A match in full swing, in which red can capture."""
    pawns = {
        Color.RED: (YARD, 8, 17, HOME),
        Color.GREEN: (YARD, YARD, 20, 52),
        Color.YELLOW: (YARD, 3, 38, HOME),
        Color.BLUE: (YARD, YARD, 45, 45),
    }
    state = start(Rules(), list(pawns), Setup(Color.RED, pawns))
    state = apply(state, Roll(Color.RED, 4)).state
    routes = [shapes.route(state, pawn, 4) for pawn in state.movable]
    return shapes.draw(state, routes).svg()


def _padded(pawns: tuple[int, ...]) -> tuple[int, ...]:
    return pawns + (YARD,) * (PAWNS - len(pawns))
