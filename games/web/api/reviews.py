from typing import Any

from django.http import HttpRequest, JsonResponse
from ninja import Router
from ninja.errors import HttpError

from games.bots.analysis import DIGITS
from games.engine import Color
from games.matches import snapshot
from games.matches.choices import Status
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.reviews.attempts import BusyError, FailedError
from games.reviews.findings import Choice, Findings
from games.web.api.schemas.common import Error
from games.web.api.schemas.matches import MatchCode
from games.web.api.schemas.reviews import Review
from games.web.board.countdown import seconds_until
from games.web.history import review, review_requests
from games.web.http.rates import Rate

router = Router(tags=["Matches"])


@router.get(
    "/matches/{code}/review/",
    response={200: Review, frozenset({404, 409, 429, 503}): Error},
)
def get_review(request: HttpRequest, code: MatchCode) -> JsonResponse:
    """A finished match's review. After 429 or 503, ask again when `Retry-After` says."""
    code = code.strip().lower()
    if not (code.isalnum() and Match.objects.filter(code=code).exists()):
        raise HttpError(404, "No match has that code.")
    match = snapshot.load(code)
    if match.status != Status.FINISHED:
        raise HttpError(409, "Only a finished match has a review.")
    try:
        found = review_requests.obtain(request, code)
    except BusyError:
        return _come_back(503, "Another review is being made.", review_requests.RETRY_SECONDS)
    except review_requests.TooManyError as error:
        return _come_back(429, f"The limit for new reviews is {Rate.REVIEW.value}.", error.seconds)
    except FailedError as error:
        if not error.retry_at:
            raise HttpError(409, "This match is too long to review.") from None
        return _come_back(503, "The review could not be made.", seconds_until(error.retry_at) + 1)
    summary = {
        "code": code,
        "voided": match.voided,
        "winner": found.winners[0],
        "winners": found.winners,
        "decided_by": found.decided_by.value,
        "worth": _rounded(found.worth),
        "summary": review.verdict(match, found),
        "version": found.version,
        "coached": match.coach is not None,
        "players": {color: _player(found, color) for color in found.colors},
        "mistakes": [_mistake(match, mistake) for mistake in found.mistakes],
        "positions": [],
    }
    # These go round the schema, which would take several times the memory for a long match.
    positions = [
        {
            "chances": dict(zip(found.colors, estimate.chances, strict=True)),
            "effect": dict(zip(found.colors, estimate.effect, strict=True)),
        }
        for estimate in found.estimates
    ]
    return JsonResponse(Review.model_validate(summary).model_dump() | {"positions": positions})


def _come_back(status: int, cause: str, seconds: int) -> JsonResponse:
    detail = {"detail": f"{cause} Try again in {seconds} s."}
    return JsonResponse(detail, status=status, headers={"Retry-After": seconds})


def _player(found: Findings, color: Color) -> dict[str, Any]:
    best, lucky = found.best_move(color), found.luckiest.get(color)
    return _rounded(found.totals[color]._asdict()) | {
        "accuracy": found.accuracy[color],
        "best_move_at": best and best.at,
        "luckiest_roll_at": lucky and lucky.at,
    }


def _mistake(match: Snapshot, mistake: Choice) -> dict[str, Any]:
    reason = review.decision(match, mistake).advice.reason
    return mistake._asdict() | {"best": mistake.best, "reason": reason and reason.kind}


def _rounded(figures: dict[Any, float]) -> dict[str, float]:
    return {str(name): round(figure, DIGITS) for name, figure in figures.items()}
