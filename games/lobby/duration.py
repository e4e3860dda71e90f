"""How long a match is likely to take."""

from games.engine import Rules
from games.matches import length

BOT_SECONDS = 1.1  # per roll


def minutes(rules: Rules, seat_count: int, bots: int = 0) -> int:
    per_roll = (length.PERSON_SECONDS * (seat_count - bots) + BOT_SECONDS * bots) / seat_count
    return round(length.usual(rules, seat_count) * per_roll / 60)
