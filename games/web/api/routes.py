"""The read-only JSON API. Whoever asks, it lists only what is public."""

from typing import Any, TypeVar

from csp.decorators import csp_update
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Query, Swagger
from ninja.errors import HttpError, ValidationError

from accounts.models import User
from games.engine import Color
from games.matches import records
from games.matches.choices import Stakes
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.people import sight
from games.ratings import careers
from games.ratings.models import Rating
from games.web.api import lists, reviews, tournaments
from games.web.api.schemas.common import Error, Paging
from games.web.api.schemas.matches import MatchCode, MatchPage, MatchQuery
from games.web.api.schemas.players import (
    PlayerName,
    PlayerPage,
    Profile,
    RankingsPage,
    RankingsQuery,
)
from games.web.api.schemas.records import MatchRecord
from games.web.board import listing
from games.web.history.filters import Filter, HistoryFilter, RankingsFilter
from games.web.http import paging
from games.web.http.rates import Rate


class DocsPage(Swagger):
    template = "api/docs.html"


api = NinjaAPI(
    title="Ludo API",
    version="1",
    description=(
        "Read-only, with no login unless the site is private. "
        f"The limit for one address is {Rate.API.value}, "
        "and past it the status is 429, with `Retry-After`. An error is an object with a `detail`."
    ),
    docs=DocsPage(
        settings={
            "defaultModelRendering": "model",  # the descriptions, rather than a made-up example
            "defaultModelExpandDepth": 6,
            "defaultModelsExpandDepth": 0,
        }
    ),
    docs_decorator=csp_update({"img-src": ["'self'", "data:"]}),  # Swagger UI's icons
)

api.add_router("", reviews.router)
api.add_router("", tournaments.router)

_F = TypeVar("_F", bound=Filter)


@api.exception_handler(RefusedError)
def refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    detail = " ".join(f"{one['loc'][-1]}: {one['msg']}." for one in error.errors)
    return api.create_response(request, {"detail": detail}, status=400)


@api.get("/matches/", response={200: MatchPage, 400: Error}, tags=["Matches"])
def list_matches(request: HttpRequest, query: Query[MatchQuery]) -> dict[str, Any]:
    """Finished public matches, newest first."""
    lists.refuse_unknown(request, query)
    for field in ("player", "opponent", "partner"):
        # To a program a name is a username, whoever else has it as a display name.
        if (name := getattr(query, field)) and sight.find(AnonymousUser(), name):
            setattr(query, field, f"@{name.strip()}")
    matches = _valid(HistoryFilter, query).matches(None)
    page = paging.cut(matches, "ended_at", query.cursor, query.limit)
    return lists.paged(request, page, [_summary(row) for row in listing.rows(page.rows, None)])


@api.get(
    "/matches/{code}/",
    response={200: MatchRecord, 404: Error},
    by_alias=True,
    exclude_unset=True,
    tags=["Matches"],
)
def get_match(request: HttpRequest, code: MatchCode) -> dict[str, Any]:
    """One match as a record, live or ended. As with its page, knowing its code is enough."""
    code = code.strip().lower()
    if code.isalnum() and (match := Match.objects.with_players().filter(code=code).first()):
        return records.export(match)
    raise HttpError(404, "No match has that code.")


@api.get("/players/", response={200: PlayerPage, 400: Error}, tags=["Players"])
def list_players(request: HttpRequest, query: Query[Paging]) -> dict[str, Any]:
    """Players with their ratings, newest first. Name-only accounts are left out."""
    lists.refuse_unknown(request, query)
    users = sight.public(User.objects.filter(is_active=True)).prefetch_related("ratings")
    page = paging.cut(users, "pk", query.cursor, query.limit)
    return lists.paged(request, page, [_player(user) for user in page.rows])


@api.get("/players/{name}/", response={200: Profile, 404: Error}, tags=["Players"])
def get_player(request: HttpRequest, name: PlayerName) -> dict[str, Any]:
    """One player, with their ratings and the totals of their matches."""
    if user := sight.find(AnonymousUser(), name):
        partner = careers.best_partner(user.pk, None)
        totals = careers.record(user.pk)._asdict()
        shown = partner and sight.find(AnonymousUser(), partner.handle)
        return _player(user) | totals | {"best_partner": shown.username if shown else None}
    raise HttpError(404, "No player has that name.")


@api.get("/rankings/", response={200: RankingsPage, 400: Error}, tags=["Players"])
def list_rankings(request: HttpRequest, query: Query[RankingsQuery]) -> dict[str, Any]:
    """A board by rating or by wins, best first."""
    lists.refuse_unknown(request, query)
    form = _valid(RankingsFilter, query)
    board = form.chosen_board()
    rows = board.search(form.cleaned_data["search"])
    ahead = board.rows_before(sought) if (sought := form.cleaned_data["player"]) else 0
    page = paging.cut(rows, board.score, query.cursor, query.limit, ahead - ahead % query.limit)
    results = [
        {"rank": rank, "name": row.user.username, "display_name": row.user.plain_name}
        | (_rating(row) if isinstance(row, Rating) else {"wins": row.wins})
        for rank, row in board.rank(page.rows)
    ]
    return lists.paged(request, page, results)


def _valid(kind: type[_F], query: Paging) -> _F:
    form = kind(query.model_dump())
    if problems := form.problems():
        raise RefusedError(" ".join(problems))
    return form


def _summary(row: listing.Row) -> dict[str, Any]:
    match = row.match
    seats = [
        {
            "color": seat.color,
            "name": seat.user and seat.user.username,
            "display_name": seat.user and seat.user.plain_name,
            "bot": seat.bot or None,
            "guest": seat.guest or None,
            "changed_hands": seat.since is not None,
            "place": seat.place,
            "rating": change and change.points,
            "rating_change": change and change.gain,
        }
        for seat, change in row.results
    ]
    return {
        "code": match.code,
        "rules": match.preset,
        "teams": match.teams,
        "play_on": match.rules.play_on,
        "winners": [
            color for color in Color if any(s.color == color and s.place == 1 for s in row.seats)
        ],
        "clock": match.clock,
        "rated": match.stakes == Stakes.RATED,
        "voided": match.voided_at is not None,
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "seats": seats,
    }


def _player(user: User) -> dict[str, Any]:
    ratings = {rating.pool: _rating(rating) for rating in user.ratings.all()}
    return {
        "name": user.username,
        "display_name": user.plain_name,
        "joined_at": user.date_joined,
        "ratings": ratings,
    }


def _rating(rating: Rating) -> dict[str, Any]:
    return {
        "rating": rating.points,
        "matches": rating.matches,
        "wins": rating.wins,
        "provisional": rating.provisional,
        "active": rating.active,
    }
