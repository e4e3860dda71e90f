"""The banners on any page: the tables that call a player now, and their newest notice.

A call is drawn from its table and not from its notice, so it can offer nothing that is gone.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Count, Max, Q
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.lobby import challenges
from games.matches.models import Match
from games.notices.kinds import SHOWN_BY_THEIR_PAGE, URGENT, Kind
from games.notices.models import Notice
from games.tournaments.models import Slot
from games.web.board import countdown, listing
from games.web.live import hubs
from runtime.sql import Rows, among, prepared

SHOWN = 3

Mark = frozenset[object]


class Calls(NamedTuple):
    mark: Mark
    tables: list[listing.Row]
    slots: list[Slot]
    unread: list[Notice]  # the newest first


@prepared
def _seats(user_ids: Collection[int]) -> Rows:
    columns = ("holder", "match", "invited", "away_since", "match__amendments")
    return challenges.calling(user_ids).values_list(*columns)


@prepared
def _slots(user_ids: Collection[int]) -> Rows:
    called = Slot.objects.called(user_ids)
    return called.values_list("entrant__user", "pk", "arrived", "fixture__arrive_by")


@prepared
def _notices(user_ids: Collection[int]) -> Rows:
    unread = Notice.objects.unread().filter(user__in=among(user_ids)).values_list("user")
    return unread.annotate(Max("pk"), Count("pk"), shown=Count("pk", filter=Q(on_banner=True)))


def marks(user_ids: Collection[int]) -> Mapping[int, Mark]:
    """Empty for those whom nothing calls."""
    return hubs.marks(_seats(user_ids), _slots(user_ids), _notices(user_ids))


def read(marked: Mapping[int, Mark]) -> dict[int, Calls]:
    """In the same few queries, however many users there are."""
    calls = {user_id: Calls(mark, [], [], []) for user_id, mark in marked.items()}
    if not (called := [user_id for user_id, mark in marked.items() if mark]):
        return calls
    if seats := _seats(called):
        matches = Match.objects.open().with_players().in_bulk({seat[1] for seat in seats})
        for user_id, match_id in dict.fromkeys(seat[:2] for seat in seats):  # once, with guests
            if match_id in matches:
                calls[user_id].tables.extend(listing.rows([matches[match_id]], user_id))
    if _slots(called):
        slots = Slot.objects.called(called).select_related("entrant", "fixture__tournament")
        for slot in slots.order_by("pk"):
            calls[slot.entrant.user_id].slots.append(slot)
    if _notices(called):
        unread = Notice.objects.unread().filter(user__in=called).select_related("by")
        for notice in unread.order_by("-pk"):
            calls[notice.user_id].unread.append(notice)
    return calls


def render(calls: Calls, on_page: str | None = None) -> SafeString:
    """Makes no query. `on_page` is the code of a match or a tournament, which need not call."""
    rows = [row for row in calls.tables if row.match.code != on_page][:SHOWN]
    slots = [slot for slot in calls.slots if slot.fixture.tournament.code != on_page][:SHOWN]
    in_view = {on_page, *(row.match.code for row in rows)}
    news = [one for one in calls.unread if one.on_banner and not is_evident(one, in_view)]
    context = {
        "rounds": [(slot, countdown.seconds_until(slot.fixture.arrive_by)) for slot in slots],
        "calls": [(row, _caller(row)) for row in rows],
        "notice": min(news, key=_gravity, default=None),
        "more": len(news) - 1,
        "newest": news and news[0].pk,
    }
    return render_to_string("live/calls.html", context)


def _caller(row: listing.Row) -> str:
    """Empty if nobody with a seat has accepted, as when the host sits a rematch out."""
    return next((seat.name for seat in row.seats if seat.owner_id and not seat.invited), "")


def is_evident(notice: Notice, codes_in_view: Collection[str | None]) -> bool:
    return notice.key in codes_in_view and notice.kind in SHOWN_BY_THEIR_PAGE


def _gravity(notice: Notice) -> int:
    return URGENT.index(Kind(notice.kind)) if notice.is_urgent else len(URGENT)
