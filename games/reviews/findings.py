"""What a match's estimates come to: luck, skill, mistakes and what decided it. Pure."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

from games.bots.analysis import Estimate
from games.engine import Color, Move, Record, Resign, Roll, places, replay
from games.matches.choices import Actor

MISTAKE = 0.01  # a smaller loss is within the bot's own error
MISTAKES_LISTED = 3  # for each person


class Cause(StrEnum):
    DICE = "dice"
    CHOICES = "choices"
    SERVER = "server"  # the moves that a clock or a stand-in made for people
    RESIGNATION = "resignation"


class Choice(NamedTuple):
    at: int  # the number of entries before the move
    color: Color
    pawn: int
    options: dict[int, float]
    loss: float

    @property
    def best(self) -> int:
        return max(self.options, key=self.options.__getitem__)


class Totals(NamedTuple):
    luck: float
    loss: float
    choices: int
    best_choices: int
    left_out: int  # choices that the server made for this person


class Findings(NamedTuple):
    colors: tuple[Color, ...]
    estimates: Sequence[Estimate]
    totals: dict[Color, Totals]
    mistakes: list[Choice]  # the costliest first
    winner: Color
    worth: dict[Cause, float]  # what each cause, over all players, did to the winner's chance
    best_placed_leaver: tuple[Color, float] | None  # of those who resigned, with their chance then

    @property
    def decided_by(self) -> Cause:
        return max(self.worth, key=self.worth.__getitem__)


def find(
    record: Record, actors: Sequence[str], bots: Collection[Color], estimates: Sequence[Estimate]
) -> Findings:
    final = places(replay(record))
    assert final is not None
    winner = min(final, key=final.__getitem__)
    worth = dict.fromkeys(Cause, 0.0)
    luck, left_out = dict.fromkeys(record.colors, 0.0), dict.fromkeys(record.colors, 0)
    choices, leavers = [], []
    for at, (event, actor) in enumerate(zip(record.events, actors, strict=True)):
        _, effect, options = estimates[at + 1]
        own = effect[record.colors.index(event.color)]
        match event:
            case Roll():
                cause = Cause.DICE
                luck[event.color] += own
            case Resign():
                cause = Cause.RESIGNATION
                leavers.append((event.color, abs(own)))
            case Move() if actor == Actor.PLAYER or event.color in bots:
                cause = Cause.CHOICES
                if options:
                    choices.append(Choice(at, event.color, event.pawn, dict(options), abs(own)))
            case Move():
                cause = Cause.SERVER
                left_out[event.color] += bool(options)
        worth[cause] += effect[record.colors.index(winner)]

    choices.sort(key=_costliest)
    totals, mistakes = {}, []
    for color in record.colors:
        theirs = [choice for choice in choices if choice.color == color]
        losses = [choice.loss for choice in theirs]
        totals[color] = Totals(
            luck[color], sum(losses), len(losses), losses.count(0), left_out[color]
        )
        if color not in bots:
            mistakes += [choice for choice in theirs[:MISTAKES_LISTED] if choice.loss >= MISTAKE]
    mistakes.sort(key=_costliest)
    leaver = max(leavers, key=itemgetter(1), default=None)
    return Findings(record.colors, estimates, totals, mistakes, winner, worth, leaver)


def _costliest(choice: Choice) -> float:
    return -choice.loss
