"""What happened, and what could, in sentences."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Color, Effect, Move, Obstacle, Resign, Roll, State, apply, obstacles
from games.matches.log import Played

# In each table, the first entry that applies is the one told.

_MOVES = {
    Effect.ENDED: gettext_lazy("%(name)s rolled a %(die)d, reached home and won."),
    Effect.CAPTURE: gettext_lazy("%(name)s rolled a %(die)d and captured %(victim)s’s pawn."),
    Effect.HOME: gettext_lazy("%(name)s rolled a %(die)d and brought a pawn home."),
    Effect.ENTERED: gettext_lazy("%(name)s rolled a %(die)d and brought a pawn out."),
    Effect.BLOCKADE: gettext_lazy("%(name)s rolled a %(die)d and formed a blockade."),
    Effect.STAR: gettext_lazy("%(name)s rolled a %(die)d and reached a star."),
}

_LOST_ROLLS = {
    Obstacle.BLOCKADE: gettext_lazy(
        "%(name)s rolled a %(die)d, but a pair of pawns is in the way."
    ),
    Obstacle.STAR_TAKEN: gettext_lazy("%(name)s rolled a %(die)d, but the star is taken."),
    Obstacle.OVERSHOOTS: gettext_lazy("%(name)s rolled a %(die)d, but home needs the exact roll."),
    Obstacle.NEEDS_SIX: gettext_lazy("%(name)s rolled a %(die)d, but needs a 6 to come out."),
}

_CHOICES = {
    Effect.ENDED: gettext_lazy("Go home and win"),
    Effect.HOME: gettext_lazy("Go home"),
    Effect.ENTERED: gettext_lazy("Come out"),
    Effect.BLOCKADE: gettext_lazy("Form a blockade"),
    Effect.STAR: gettext_lazy("Reach a star"),
}

_CAPTURES = {
    Color.RED: gettext_lazy("Capture red"),
    Color.GREEN: gettext_lazy("Capture green"),
    Color.YELLOW: gettext_lazy("Capture yellow"),
    Color.BLUE: gettext_lazy("Capture blue"),
}


class Line(NamedTuple):
    color: Color
    text: str


class Choice(NamedTuple):
    pawn: int
    text: str


def story(recent: Sequence[Played], names: Mapping[Color, str]) -> list[Line]:
    """Newest first. A roll that could be played is told together with its move."""
    lines = ((played.event.color, _tell(played, names)) for played in reversed(recent))
    return [Line(color, text) for color, text in lines if text]


def choices(state: State) -> list[Choice]:
    if not state.turn:
        return []
    offered = []
    for pawn in state.movable:
        step = apply(state, Move(state.turn, pawn))
        plain = _("Go %(die)d ahead") % {"die": state.die}
        text = next((_CHOICES[e] for e in _CHOICES if e in step.effects), plain)
        offered.append(Choice(pawn, str(_CAPTURES[step.captured] if step.captured else text)))
    return offered


def _tell(played: Played, names: Mapping[Color, str]) -> str | None:
    before, event, step = played
    facts = {"name": names[event.color], "victim": step.captured and names[step.captured]}
    match event:
        case Resign():
            return _("%(name)s resigned.") % facts
        case Move():
            plain = _("%(name)s rolled a %(die)d and moved a pawn.")
            text = next((_MOVES[e] for e in _MOVES if e in step.effects), plain)
            return text % (facts | {"die": before.die})
        case Roll() if Effect.THIRD_SIX in step.effects:
            return _("%(name)s rolled a third 6, which ends the turn.") % facts
        case Roll(die=die) if Effect.ROLL_LOST in step.effects:
            found = obstacles(before, die).values()
            text = next(_LOST_ROLLS[reason] for reason in _LOST_ROLLS if reason in found)
            return text % (facts | {"die": die})
    return None
