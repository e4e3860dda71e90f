import time
from contextlib import suppress
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.matches import play, stakes
from games.matches.choices import OPEN, Clock, Coach, Stakes, Status
from games.matches.errors import EarlyError, StaleError
from games.matches.snapshot import Snapshot
from games.reviews import coach
from games.tournaments.models import Format, Tournament
from games.web.board import rulebook
from games.web.chat import presenter as chat
from games.web.http import newcomers, sharing
from games.web.http.access import should_offer_alerts
from games.web.http.fields import BOT
from games.web.http.match_forms import match_form
from games.web.table import presenter as table
from games.web.table import preview
from games.web.table.actions import read_action


def page(request: HttpRequest, match: Snapshot) -> HttpResponse:
    code, box = match.code, chat.for_page(match.code, request.user.pk)
    arenas = Tournament.objects.filter(format=Format.ARENA)
    context: dict[str, object] = {
        "code": code,
        "status": match.status,
        "has_teams": match.rules.teams,
        "exit": match.on_turn
        and match.hand(request.user.pk)
        and ("resign" if match.binding else "leave"),
        "six_arms": match.rules.six_arms,
        "tournament_code": match.tournament_code,
        "leads_on": bool(match.tournament_code)
        and arenas.filter(code=match.tournament_code).exists(),
        "socket": f"/ws/matches/{code}/",
        "preview": preview.for_link(request, match),
        "chat": box,
        "table": table.render(match, request.user.pk),
        "is_slow": match.clock == Clock.NO_RUSH and match.status in OPEN,
        "offer_alerts": partial(should_offer_alerts, request) if box else False,
        "rules_name": rulebook.name(match.rules),
        "rules": rulebook.in_words(match.rules),
        "clock_name": match.clock.label,
        "clock": [*rulebook.clock_in_words(match.clock), rulebook.limit_in_words(match)],
        "absence": rulebook.absence_in_words(match),
    }
    if coach.is_offered(match, request.user.pk):
        context |= {"offers_coach": True, "coach_is_on": match.coach == Coach.ON}
        if request.GET.get("ask") == "coach":
            context["asks_coach"] = coach.would_cost_stars(match, request.user.pk)
    if match.status == Status.WAITING:
        context |= {"is_waiting": True, "bot_levels": BOT.choices}
        would_be = _stakes_on_joining(request, match)
        refusal = stakes.REFUSALS[would_be] if would_be and match.among_strangers else ""
        newcomer = None if refusal else newcomers.blank_form(request)
        context |= {"would_be": would_be, "refusal": refusal, "newcomer": newcomer}
        if request.user.is_authenticated:
            context["sharing"] = sharing.build(request, _("Come and play Ludo with me!"), code)
    elif match.on_turn and match.welcomes_spectators and not request.user.is_authenticated:
        context |= {"is_joinable": True, "newcomer": newcomers.blank_form(request)}
    return render(request, "table/page.html", context)


def _stakes_on_joining(request: HttpRequest, match: Snapshot) -> Stakes | None:
    """What this viewer would make of a rated table by sitting down, if it is anything else."""
    if match.stakes != Stakes.RATED:
        return None
    if getattr(request.user, "name_only", True):
        return Stakes.NAME_ONLY
    user_ids = [request.user.pk, *(player.user_id for player in match.players)]
    return Stakes.CAPPED if stakes.at_the_cap(user_ids) else None


@match_form
def act(request: HttpRequest, code: str, user_id: int) -> None:
    """What the socket does, for a page that has none."""
    with suppress(StaleError):
        while True:
            try:
                return play.act(code, user_id, read_action(request.POST))
            except EarlyError as early:
                time.sleep(early.seconds)
