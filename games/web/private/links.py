"""The links that let people into a private site. Each does so while there is something to join."""

from collections.abc import Callable

from django.urls import ResolverMatch

from accounts.models import SiteSettings
from games.clubs.models import Club
from games.matches.choices import Status
from games.matches.models import Match
from games.tournaments.models import Tournament


def _table(code: str) -> Match | None:
    table = Match.objects.open().select_related("host").filter(code=code).first()
    if table and (table.status == Status.WAITING or table.welcomes_spectators):
        return None if _is_banned(table.host_id) else table
    return None


def _tournament(code: str) -> Tournament | None:
    event = Tournament.objects.filter(code=code).first()
    if event and event.can_be_joined and not event.is_hidden_from(None):
        return None if _is_banned(event.organiser_id) else event
    return None


def _club(key: str) -> Club | None:
    """Not by its code, which is no secret, and cannot be replaced."""
    club = Club.objects.live().filter(key=key.lower()).first()
    return None if not club or _is_banned(club.owner_id) else club


def _is_banned(user_id: int | None) -> bool:
    return bool(user_id and SiteSettings.read().outsiders([user_id]))


# By name: each link's own route, and those to which its page posts a newcomer's name.
ROUTES: dict[str, Callable[..., Match | Tournament | Club | None]] = {
    **dict.fromkeys(["match", "join_by_name", "watch_by_name"], _table),
    **dict.fromkeys(["tournament", "tournament_join_by_name"], _tournament),
    "club_door": _club,
}


def leads_to(route: ResolverMatch) -> Match | Tournament | Club | None:
    """None if it lets nobody in."""
    find = ROUTES.get(route.view_name)
    return find(**route.kwargs) if find else None
