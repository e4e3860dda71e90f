"""A review in words and shapes. Chances become percentages, and their differences points."""

from itertools import accumulate
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.analysis import DIGITS
from games.engine import Color
from games.matches.snapshot import Player, Snapshot
from games.reviews.findings import MISTAKE, Cause, Choice, Findings
from games.web.presenters import board, narration, replay

CHART_POINTS = 300

_VERDICTS = {
    Cause.DICE: gettext_lazy("%(name)s won mainly by the luck of the dice."),
    Cause.CHOICES: gettext_lazy("%(name)s won mainly through opponents’ mistakes."),
    Cause.SERVER: gettext_lazy("%(name)s won mainly through turns that the server had to play."),
    Cause.RESIGNATION: gettext_lazy(
        "%(name)s won mainly because %(leaver)s left while %(chance)d%% likely to win."
    ),
}


class Row(NamedTuple):
    player: Player
    luck: str
    skill: str
    choices: int
    best_choices: int
    left_out: int


class Option(NamedTuple):
    pawn: int
    text: str
    chance: float
    is_best: bool
    was_played: bool


class Decision(NamedTuple):
    at: int
    roll: int
    die: int
    color: Color
    name: str
    loss: float
    options: list[Option]

    @property
    def played(self) -> int:
        return next(option.pawn for option in self.options if option.was_played)


def verdict(match: Snapshot, found: Findings) -> str:
    facts: dict[str, object] = {"name": match.names[found.winner]}
    if resigned := found.best_placed_leaver:
        facts |= {"leaver": match.names[resigned[0]], "chance": round(100 * resigned[1])}
    return _VERDICTS[found.decided_by] % facts


def _signed(share: float) -> str:
    points = round(100 * share, 1)
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def rows(match: Snapshot, found: Findings) -> list[Row]:
    players = {player.color: player for player in match.players}
    return [
        Row(players[color], _signed(luck), _signed(-loss), *counts)
        for color, (luck, loss, *counts) in found.totals.items()
    ]


def chances_at(match: Snapshot, found: Findings, at: int) -> list[tuple[Color, str, float]]:
    chances = zip(found.colors, found.estimates[at].chances, strict=True)
    return [(color, match.names[color], 100 * chance) for color, chance in chances]


def bands(found: Findings) -> list[tuple[Color, str]]:
    """Stacked, in a box as wide as the log and 100 high. Each is drawn over the one before."""
    end = len(found.estimates) - 1
    sampled = [*range(0, end, end // CHART_POINTS + 1), end]
    tops = [(at, [0, *accumulate(found.estimates[at].chances)]) for at in sampled]
    return [
        (color, f"0,100 {' '.join(f'{at},{100 * top[seat]:.0f}' for at, top in tops)} {end},100")
        for seat, color in enumerate(found.colors)
    ]


def decision(match: Snapshot, choice: Choice) -> Decision:
    log = replay.course(match.code).log(choice.at)
    own = log.state.pawns_of(choice.color)
    assert log.state.die is not None
    options = [
        Option(
            offered.pawn,
            offered.text,
            100 * choice.options[offered.pawn],
            offered.pawn == choice.best,
            offered.progress == own[choice.pawn],  # any pawn of a stack is the same move
        )
        for offered in narration.choices(log)
    ]
    name = match.names[choice.color]
    return Decision(
        choice.at, log.rolls, log.state.die, choice.color, name, 100 * choice.loss, options
    )


def picture(match: Snapshot, shown: Decision, chosen: int | None) -> SafeString:
    """With the chosen pawn's move beside the best, or else with every move that the die allows."""
    state = replay.course(match.code).log(shown.at).state
    marks = {option.pawn: "" for option in shown.options}
    if chosen is not None:
        marks = {chosen: "chosen"} | {one.pawn: "best" for one in shown.options if one.is_best}
    routes = [board.route(state, pawn, shown.die)._replace(mark=marks[pawn]) for pawn in marks]
    return board.draw(state._replace(movable=tuple(marks)), routes).svg(teaching=True)


def judge(choice: Choice, pawn: int) -> str:
    """What to tell someone who has tried this pawn."""
    loss = round(choice.options[choice.best] - choice.options[pawn], DIGITS)
    if pawn == choice.best:
        return _("Yes, that is the best move.")
    if loss < MISTAKE:
        return _("Good. That is within a point of the best move.")
    return _("That loses %(points)s points against the best move.") % {
        "points": floatformat(100 * loss, 1)
    }
