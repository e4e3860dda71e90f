from collections.abc import Iterator

from games.engine.errors import LudoError
from games.engine.events import Event
from games.engine.record import Record
from games.engine.state import State, start
from games.engine.turn import apply


def replay(record: Record) -> State:
    """Return the position after a record's last event. An error names the event at fault."""
    state = start(record.rules, record.colors, record.setup)
    for number, event in enumerate(record.events, 1):
        try:
            state = apply(state, event).state
        except LudoError as error:
            error.event = number
            raise
    return state


def before_each(record: Record) -> Iterator[tuple[State, Event]]:
    """Each event of a legal record, with the position that it was played in."""
    state = start(record.rules, record.colors, record.setup)
    for event in record.events:
        yield state, event
        state = apply(state, event).state
