from games.matches.models.company import FormerHolder, Spectator
from games.matches.models.entries import DiceSecret, MatchEvent
from games.matches.models.matches import CODE_LENGTH, Match, MatchQuerySet, new_code
from games.matches.models.seats import GUEST_NAME_LENGTH, Seat, SeatQuerySet, shown_place

__all__ = [
    "CODE_LENGTH",
    "GUEST_NAME_LENGTH",
    "DiceSecret",
    "FormerHolder",
    "Match",
    "MatchEvent",
    "MatchQuerySet",
    "Seat",
    "SeatQuerySet",
    "Spectator",
    "new_code",
    "shown_place",
]
