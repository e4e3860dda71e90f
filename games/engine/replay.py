from games.engine.errors import LudoError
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
