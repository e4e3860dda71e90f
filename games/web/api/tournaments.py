from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from ninja.errors import HttpError

from games.engine.record import dump_rules
from games.matches.errors import RefusedError
from games.tournaments import snapshot
from games.tournaments.models import Phase, Tournament
from games.web.api import lists
from games.web.api.schemas import tournaments as schemas
from games.web.api.schemas.common import Error
from games.web.http import paging
from games.web.tournaments.presenter import standings

router = Router(tags=["Tournaments"])


@router.get("/tournaments/", response={200: schemas.TournamentPage, 400: Error})
def list_tournaments(request: HttpRequest, query: Query[schemas.TournamentQuery]) -> dict[str, Any]:
    """Public tournaments that are not cancelled, the newest first."""
    lists.refuse_unknown(request, query)
    listed = Tournament.objects.listed_for(None).with_summary()
    if status := query.status.strip().lower():
        if status not in (Phase.UPCOMING, Phase.RUNNING, Phase.FINISHED):
            raise RefusedError("status must be upcoming, running or finished.")
        listed = listed.filter(phase=status)
    page = paging.cut(listed, "pk", query.cursor, query.limit)
    return lists.paged(request, page, [_summary(tournament) for tournament in page.rows])


@router.get("/tournaments/{code}/", response={200: schemas.Tournament, 404: Error})
def get_tournament(request: HttpRequest, code: schemas.TournamentCode) -> dict[str, Any]:
    """With its standings and every table. Its code is enough, but for a private club's."""
    code = code.strip().lower()
    found = code.isalnum() and Tournament.objects.with_summary().filter(code=code).first()
    if not found or found.is_hidden_from(None):
        raise HttpError(404, "No tournament has that code.")
    read = snapshot.load(code)
    tables = [
        {
            "round": fixture.round,
            "decided": fixture.decided,
            "match": fixture.match and fixture.match.code,
            "voided": bool(fixture.match and fixture.match.voided_at),
            "players": [
                {"name": slot.entrant.user.username, "place": slot.place}
                for slot in fixture.slots.all()
            ],
        }
        for fixture in (snapshot.fixtures(found) if found.is_arena else read.fixtures)
    ]
    return _summary(found) | {"standings": standings(read), "tables": tables}


def _sharing_first(tournament: Tournament) -> list[str]:
    firsts = tournament.entrants.filter(place=1).order_by("seed")
    is_cut_short = tournament.phase == Phase.FINISHED and tournament.ends_at
    return list(firsts.values_list("user__username", flat=True)) if is_cut_short else []


def _summary(tournament: Any) -> dict[str, Any]:
    """Of a tournament read `with_summary`."""
    same = """code name description format rounds minutes round clock rated players winner
              starts_at started_at ends_at ended_at"""
    return {name: getattr(tournament, name) for name in same.split()} | {
        "organiser": tournament.organiser.username,
        "weekly": tournament.weekly_at is not None,
        "status": tournament.phase,
        "seats": tournament.seat_count,
        "rules": tournament.played_preset,
        "options": dump_rules(tournament.rules),
        "winners": [tournament.winner] if tournament.winner else _sharing_first(tournament),
    }
