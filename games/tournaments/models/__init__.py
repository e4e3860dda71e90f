from games.tournaments.models.choices import Cancellation, Departure, Format, Phase
from games.tournaments.models.fixtures import Fixture, Slot
from games.tournaments.models.screens import Screen, new_screen_key
from games.tournaments.models.tournaments import (
    ARENA_MINUTES,
    LONGEST_WAIT,
    MAX_IN_AN_ARENA,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MIN_PLAYERS,
    NAME_LENGTH,
    TO_ARRIVE,
    WARNING,
    Entrant,
    Tournament,
)

__all__ = [
    "ARENA_MINUTES",
    "LONGEST_WAIT",
    "MAX_IN_AN_ARENA",
    "MAX_PLAYERS",
    "MAX_ROUNDS",
    "MIN_PLAYERS",
    "NAME_LENGTH",
    "TO_ARRIVE",
    "WARNING",
    "Cancellation",
    "Departure",
    "Entrant",
    "Fixture",
    "Format",
    "Phase",
    "Screen",
    "Slot",
    "Tournament",
    "new_screen_key",
]
