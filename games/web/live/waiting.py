"""The header's two counts: the matches that wait for a player, and their unread notices."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject
from django.utils.safestring import SafeString

from games.matches.models import Seat
from games.notices.models import Notice
from games.web.live.per_language import per_language
from runtime.sql import Rows, among, prepared


class Counts(NamedTuple):
    turns: int  # but for the match on the page
    unread: int
    on_page: str = ""  # that match's code, if any others wait

    @classmethod
    def of(cls, codes: Collection[str], unread: int, on_page: str | None) -> "Counts":
        turns = sum(code != on_page for code in codes)
        return cls(turns, unread, on_page or "" if turns else "")


@prepared
def _awaited(user_ids: Collection[int]) -> Rows:
    return Seat.objects.awaited_from(user_ids).values_list("user", "guest_of", "match__code")


@prepared
def _unread(user_ids: Collection[int]) -> Rows:
    return Notice.objects.unread().filter(user__in=among(user_ids)).values_list("pk")


def turns(user_ids: Collection[int]) -> defaultdict[int, set[str]]:
    """The codes of the matches that wait for each."""
    found = defaultdict(set)
    for user_id, guest_of, code in _awaited(user_ids):
        found[user_id or guest_of].add(code)
    return found


@per_language(512)
def render(counts: Counts) -> SafeString:
    return render_to_string("live/counts.html", {"counts": counts})


def for_page(request: HttpRequest) -> dict[str, object]:
    """Lazy, so that only a whole page pays for the queries."""

    def count() -> Counts:
        # A request may have been refused before anyone looked at its login.
        if not (user_id := hasattr(request, "user") and request.user.pk):
            return Counts(0, 0)
        on_page = request.resolver_match.kwargs.get("code") if request.resolver_match else None
        return Counts.of(turns([user_id])[user_id], len(_unread([user_id])), on_page)

    return {"counts": SimpleLazyObject(count)}
