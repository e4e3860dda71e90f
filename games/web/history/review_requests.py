"""Getting a review for a page or the API, within the rate limit."""

from django.http import HttpRequest

from accounts.browsers import address
from games.matches.models import Match
from games.reviews import analyser, stored
from games.reviews.findings import Findings
from games.reviews.models import Review
from games.web.http.rates import Rate

RETRY_SECONDS = 1


class TooManyError(Exception):
    def __init__(self, seconds: int) -> None:
        self.seconds = seconds


def obtain(request: HttpRequest, code: str) -> Findings:
    """Raise BusyError, FailedError or TooManyError. Only a review that is begun counts as one."""
    try:
        return stored.read(code)
    except Review.DoesNotExist:
        match = Match.objects.get(code=code)
        analyser.require_possible(match)
        with analyser.turn(match):
            if not analyser.is_made(code):
                if seconds := Rate.REVIEW.wait(request.user.pk or address(request)):
                    raise TooManyError(seconds) from None
                analyser.make(code)
    return stored.read(code)
