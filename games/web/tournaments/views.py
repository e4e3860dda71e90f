"""Looking at tournaments."""

import csv
from http import HTTPStatus

from django.contrib import messages
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.context import site_of
from accounts.views import SIGNED_UP_FROM
from games.clubs.models import Club
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.notices import inbox
from games.tournaments import entrants, snapshot, weekly
from games.tournaments.models import Phase, Tournament
from games.web.chat import presenter as chat
from games.web.http import newcomers, paging, sharing
from games.web.http.access import in_browser
from games.web.http.sharing import Preview
from games.web.tournaments import calendars, player_views, spreadsheet
from games.web.tournaments import presenter as tournament
from runtime import network

OPEN_LISTED = 100
FINISHED_LISTED = 20


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    listed = Tournament.objects.listed_for(request.user.pk).with_summary()
    problem = ""
    finished = listed.filter(phase=Phase.FINISHED)
    try:
        page = paging.cut(finished, "ended_at", request.GET.get("cursor"), FINISHED_LISTED)
    except RefusedError as refusal:
        page, problem = paging.cut(finished, "ended_at", None, FINISHED_LISTED), str(refusal)
    soonest = F("starts_at").asc(nulls_last=True)
    context = {
        "running": listed.filter(phase=Phase.RUNNING).order_by("-started_at")[:OPEN_LISTED],
        "upcoming": listed.filter(phase=Phase.UPCOMING).order_by(soonest, "-pk")[:OPEN_LISTED],
        "page": page,
        "problem": problem,
    }
    return render(request, "tournaments/index.html", context)


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    if request.user.pk and request.session.pop(SIGNED_UP_FROM, None) == request.path:
        player_views.perform(request, code, entrants.join)
    user_id = request.user.pk
    if (found := get_object_or_404(Tournament, code=code)).is_hidden_from(user_id):
        return render(request, "tournaments/members_only.html", status=HTTPStatus.FORBIDDEN)
    read, site = snapshot.load(code), site_of(request)
    if user_id:
        inbox.mark_read(user_id, code)
    drawn = tournament.render(read, user_id, read.playing().get(user_id or 0), site)
    takes_a_name = found.can_be_joined and tournament.takes_names(found, site)
    table_code = _table_to_chat_at(found, user_id)
    context = {
        "tournament": read.tournament,
        "following": weekly.following(read.tournament),
        "club": user_id
        and read.tournament.club_id
        and Club.objects.joined_by(user_id).filter(pk=read.tournament.club_id).first(),
        "own": drawn.own,
        "shared": drawn.whole,
        "socket": f"/ws/tournaments/{code}/" + (f"{table_code}/" if table_code else ""),
        "code": table_code,
        "chat": table_code and chat.for_page(table_code, user_id),
        "newcomer": takes_a_name and newcomers.blank_form(request),
        "preview": Preview(read.tournament.name, _("A Ludo tournament. Open it to join or watch.")),
        "sharing": sharing.build(request, _("Come and play in this Ludo tournament!"), code)
        if found.can_be_joined and not found.is_evening
        else None,
        # A club's members have been told already.
        "invites_first": user_id == found.organiser_id
        and found.phase == Phase.UPCOMING
        and not found.club_id,
    }
    return render(request, "tournaments/page.html", context)


def _table_to_chat_at(event: Tournament, user_id: int | None) -> str | None:
    """An evening's tables share one chat. It is read from the viewer's latest, or any."""
    if not (event.is_evening and user_id):
        return None
    tables = Match.objects.filter(club_id=event.club_id, tournament_code=event.code).order_by("-pk")
    table = tables.filter(seats__user=user_id).first() or tables.first()
    return table.code if table else None


@require_safe
@never_cache
def standings_csv(request: HttpRequest, code: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"ludo-{code}.csv") or ""}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=headers)
    rows = tournament.standings(_load(request, code))
    # Excel needs this mark to read UTF-8. A program would take it for a part of the first heading.
    if in_browser(request, "text/csv") and not all(row["display_name"].isascii() for row in rows):
        response.write("\ufeff")
    writer = csv.DictWriter(response, tournament.STANDING_KEYS)
    writer.writeheader()
    for row in rows:
        writer.writerow(
            row | {key: spreadsheet.as_text(row[key]) for key in ("name", "display_name")}
        )
    return response


@require_safe
@never_cache
def calendar_file(request: HttpRequest, code: str) -> HttpResponse:
    event = weekly.latest(_load(request, code).tournament)
    if not event.starts_at:
        messages.info(request, _("This tournament has no start time."))
        return redirect(event)
    headers = {"Content-Disposition": content_disposition_header(True, f"ludo-{code}.ics") or ""}
    file = calendars.of(event, network.shareable(request, event.get_absolute_url()))
    return HttpResponse(file, content_type="text/calendar; charset=utf-8", headers=headers)


def tidy_link(request: HttpRequest, code: str) -> HttpResponse:
    return redirect("tournament", code.lower())


def _load(request: HttpRequest, code: str) -> snapshot.TournamentSnapshot:
    try:
        read = snapshot.load(code)
    except Tournament.DoesNotExist:
        raise Http404 from None
    if read.tournament.is_hidden_from(request.user.pk):
        raise Http404
    return read
