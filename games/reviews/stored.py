from threading import Lock

from cachetools import LRUCache, cached

from games.bots.analysis import Estimate
from games.engine import Color
from games.matches import records
from games.matches.log import Entry
from games.matches.models import Match
from games.reviews import findings
from games.reviews.models import Review

# The server holds a review whole, at about 4 kB for each entry. Only a match from before there
# was a limit on rolls can have this many.
MAX_ENTRIES = 30_000


# Whoever steps through a review asks for it many times a second.
@cached(LRUCache(MAX_ENTRIES + 1, lambda found: len(found.estimates)), lock=Lock())
def read(code: str) -> findings.Findings:
    """Raise Review.DoesNotExist if it is yet to be made."""
    return findings_of(Review.objects.select_related("match").get(match__code=code))


def hands_in(match: Match, entries: list[Entry]) -> findings.Hands:
    seats = {Color(seat.color): seat for seat in match.seats.all()}
    since = {color: seat.since for color, seat in seats.items() if seat.since}
    # One who took a move back, and then gave up the seat, has not chosen for the next holder.
    first = {
        at: pawn for at, pawn in records.first_choices(match).items() if at not in since.values()
    }
    bots = {color for color, seat in seats.items() if seat.bot}
    return findings.Hands([entry.actor for entry in entries], bots, since, first)


def findings_of(review: Review) -> findings.Findings:
    record, entries = records.read(review.match)
    # The garbage collector skips tuples of numbers, but not lists.
    estimates = [Estimate(*map(tuple, estimate)) for estimate in review.estimates]
    found = findings.find(record, hands_in(review.match, entries), estimates)
    if review.match.coach:
        found = found._replace(accuracy=dict.fromkeys(found.colors))
    return found._replace(version=review.version)
