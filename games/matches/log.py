"""What replaying a match's log yields, entry by entry."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engine import Color, Event, Move, Resign, Roll, State, Step, Stop, apply
from games.engine.movement import distinct_moves
from games.matches.choices import Actor

# Enough for a screenful of the move list, at two entries to a line.
RECENT_ENTRIES = 17


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Undoes the entry before it, which is a move. The engine knows nothing of it."""


class Entry(NamedTuple):
    event: Event | TakeBack
    actor: Actor
    player_seed: str


def event_of(color: Color | None, die: int | None, pawn: int | None) -> Event | TakeBack:
    if color is None:
        return Stop()
    if die is not None:
        return Roll(color, die) if pawn is None else TakeBack()
    return Resign(color) if pawn is None else Move(color, pawn)


# Few entries differ, so all logs share them, and leave the garbage collector less to walk.
@lru_cache(maxsize=1024)
def entry_of(color: str | None, die: int | None, pawn: int | None, actor: str, seed: str) -> Entry:
    return Entry(event_of(Color(color) if color else None, die, pawn), Actor(actor), seed)


class Played(NamedTuple):
    before: State
    event: Event
    step: Step
    actor: Actor


class Log(NamedTuple):
    state: State
    seq: int = 0
    rolls: int = 0
    player_seeds: tuple[tuple[Color, str], ...] = ()
    arrived: frozenset[Color] = frozenset()  # the colors whose players have acted themselves
    rolled: frozenset[Color] = frozenset()  # those that have had a roll, whoever made it
    recent: tuple[Played, ...] = ()  # oldest first
    taken_back: int = 0
    retries: int = 0  # how many of those were with the die of the last roll

    def then(self, event: Event | TakeBack, actor: Actor, player_seed: str = "") -> "Log":
        if isinstance(event, TakeBack):
            return self._replace(
                state=self.recent[-1].before,
                seq=self.seq + 1,
                recent=self.recent[:-1],
                taken_back=self.taken_back + 1,
                retries=self.retries + 1,
            )
        step, retries = apply(self.state, event), self.retries
        rolls, seeds, arrived, rolled = self.rolls, self.player_seeds, self.arrived, self.rolled
        if isinstance(event, Roll):
            rolls, rolled, retries = rolls + 1, rolled | {event.color}, 0
            seeds = (*seeds, (event.color, player_seed)) if player_seed else seeds
        if actor == Actor.PLAYER and not isinstance(event, Stop):
            arrived |= {event.color}
        recent = (*self.recent, Played(self.state, event, step, actor))[-RECENT_ENTRIES:]
        return Log(
            step.state,
            self.seq + 1,
            rolls,
            seeds,
            arrived,
            rolled,
            recent,
            self.taken_back,
            retries,
        )

    @property
    def length(self) -> int:
        """The number of events that stand, as a record has them."""
        return self.seq - 2 * self.taken_back

    @property
    def last_event(self) -> Event | None:
        return self.recent[-1].event if self.recent else None

    @property
    def clock_has_the_turn(self) -> bool:
        """Whether time has run out on this turn, of which a move or a roll is still to come."""
        for played in reversed(self.recent):
            if isinstance(played.event, Roll | Move):
                return played.actor == Actor.CLOCK and played.event.color == self.state.turn
        return False

    @property
    def choices(self) -> tuple[int, ...]:
        return distinct_moves(self.state)
