"""Looking at clubs."""

from datetime import date

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import zones
from accounts.models import Block, User
from games.clubs import claims, members, owning, wins
from games.clubs.members import State
from games.clubs.models import Club
from games.lobby import duration
from games.matches.choices import Lineup, Status
from games.notices import inbox
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.tournaments.models import Phase, Tournament
from games.web.board import listing, rulebook
from games.web.clubs.presenter import Room
from games.web.http import newcomers, sharing

OPEN_LISTED = 100
RECENT = 10
NEWS = [Kind.CLAIM_CONFIRMED, Kind.CLAIM_REFUSED, Kind.PLACE_PASSED, Kind.RELINKED]


class MonthForm(forms.Form):
    month = forms.DateField(input_formats=["%Y-%m"])


def club_in_sight(request: HttpRequest, code: str) -> Club:
    """To an outsider, a private club is no different from one that does not exist."""
    club = get_object_or_404(Club.objects.live().select_related("owner"), code=code)
    if not club.is_open and club.state_of(request.user.pk) not in (State.MEMBER, State.INVITED):
        raise Http404
    return club


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user_id, sized = request.user.pk, Club.objects.live().with_size()
    listed, context = sized.filter(is_open=True), {}
    if user_id:
        inbox.mark_kinds_read(user_id, [Kind.CLUB_CLOSED, Kind.CLUB_REMOVED, Kind.PLACE_PASSED])
        context = {
            "own": sized.joined_by(user_id),
            "invited": sized.joined_by(user_id, State.INVITED),
        }
        listed = listed.exclude(owner__in=Block.objects.apart_from(user_id))
        listed = listed.exclude(pk__in=Club.objects.joined_by(user_id).values("pk"))
    return render(request, "clubs/index.html", context | {"open": listed[:OPEN_LISTED]})


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    club, user_id = club_in_sight(request, code), request.user.pk
    if user_id:
        # The page itself does not show these, and opening it marks them as read.
        for answer in Notice.objects.unread().filter(user=user_id, key=code, kind__in=NEWS):
            messages.info(request, str(answer))
        inbox.mark_read(user_id, code)
    if not user_id or (state := club.state_of(user_id)) != State.MEMBER:
        return porch(request, club, is_invited=bool(user_id) and state == State.INVITED)
    if user_id == club.owner_id and (zone := zones.of_viewer(request)):
        owning.adopt_zone(club, zone)
    apart, room = Block.objects.apart_from(user_id), Room.of(club)
    finished = club.matches.filter(status=Status.FINISHED).exclude(seats__user__in=apart)
    door = reverse("club_door", args=[club.key])
    context = {
        "club": club,
        "socket": f"/ws/clubs/{code}/",
        "room": room.render(user_id, apart),
        "members": room.members_but(apart),
        "owner_id": club.owner_id,
        "claims": room.claims_for(user_id),
        "has_namesakes": isinstance(request.user, User) and claims.namesakes(club, request.user),
        "lineups": [
            (one, duration.minutes(members.rules_for(club, one), one.seat_count)) for one in Lineup
        ],
        "rules_name": rulebook.name(club.rules),
        "rules": rulebook.in_words(club.rules),
        "rows": listing.rows(finished.with_players().order_by("-ended_at")[:RECENT], user_id),
        "sharing": sharing.build(request, _("Come and join our Ludo club!"), path=door),
        **_tournaments(club, room),
        **_wins(club, room, MonthForm(request.GET), apart),
    }
    return render(request, "clubs/page.html", context)


def porch(request: HttpRequest, club: Club, **more: object) -> HttpResponse:
    """What one who could join is shown."""
    context = {
        "club": club,
        "size": club.members.count(),
        "newcomer": newcomers.blank_form(request),
    }
    return render(request, "clubs/porch.html", context | more)


def _tournaments(club: Club, room: Room) -> dict[str, object]:
    """Their people are named as in the list of members."""
    held = Tournament.objects.filter(club=club).exclude(phase=Phase.CANCELLED)
    events = held.with_summary().order_by("-pk")[:RECENT]
    named = {member.username: member for member in room.members}
    for event in events:
        event.organiser = named.get(event.organiser.username, event.organiser)
        if winner := named.get(event.winner):
            event.winner_full_name = winner.full_name
    return {
        "planned": [event for event in events if event.is_open],
        "held": [event for event in events if not event.is_open],
    }


def _wins(club: Club, room: Room, form: MonthForm, apart: set[int]) -> dict[str, object]:
    first, now = (zones.day(club.time_zone, at).replace(day=1) for at in (club.created_at, None))
    month = min(max(form.cleaned_data["month"], first), now) if form.is_valid() else now
    shown = {member.pk: member for member in room.members_but(apart)}
    rows = (row for row in wins.table(club, month) if row.user.pk in shown)
    return {
        "month": month,
        "earlier": month > first and month - date.resolution,
        "later": month < now and wins.month_after(month),
        "wins": [row._replace(user=shown[row.user.pk]) for row in rows],
    }
