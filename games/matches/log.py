"""What replaying a match's log yields, entry by entry."""

from typing import NamedTuple

from games.engine import Color, Event, Roll, State, Step, apply

# Enough for a screenful of the move list, at two entries to a line.
RECENT_ENTRIES = 17


class Played(NamedTuple):
    before: State
    event: Event
    step: Step


class Log(NamedTuple):
    state: State
    seq: int = 0
    rolls: int = 0
    player_seeds: tuple[tuple[Color, str], ...] = ()
    recent: tuple[Played, ...] = ()  # oldest first

    def then(self, event: Event, player_seed: str) -> "Log":
        step = apply(self.state, event)
        return Log(
            step.state,
            self.seq + 1,
            self.rolls + isinstance(event, Roll),
            (*self.player_seeds, (event.color, player_seed)) if player_seed else self.player_seeds,
            (*self.recent, Played(self.state, event, step))[-RECENT_ENTRIES:],
        )
