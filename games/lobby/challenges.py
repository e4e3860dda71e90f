"""Tables opened for particular players."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce

from accounts.models import User
from games.friends import approach
from games.matches import revisions, seating, tables
from games.matches.choices import Clock, Reason, Stakes, Status
from games.matches.models import Match, Seat, SeatQuerySet
from games.people.strangers import are_strangers
from runtime.sql import among


def calling(user_ids: Collection[int]) -> SeatQuerySet:
    """The seats that want these users: to answer, or to beat a short clock."""
    pressing = (
        Q(match__paired=True)
        | ~Q(match__tournament_code="")
        | Q(match__stakes=Stakes.RATED, away_since__isnull=False)
        | Q(~Q(match__clock=Clock.NO_RUSH), away_since=None)
    )
    in_play = Q(match__status=Status.PLAYING, match__paused_at=None, guest="")
    # With a bare column, SQLite would look for every one of these users in every open match.
    seats = Seat.objects.annotate(holder=Coalesce("user", "guest_of")).filter(
        Q(invited=True) | (pressing & in_play),
        holder__in=among(user_ids),
        match__ended_at=None,
        place=None,
    )
    # A table shows only the first.
    return seats.order_by("invited", "-match")


@transaction.atomic
def challenge(host_id: int, terms: tables.Terms, opponent: User) -> Match:
    """Open a table with a seat held for the opponent, in place of any challenge between the two.

    To challenge someone on the terms that they have offered is to accept. To repeat a challenge
    changes nothing.
    """
    User.objects.locked_pair(host_id, opponent.pk)  # or crossing challenges could miss each other
    approach.require_open(host_id, opponent)
    terms = terms._replace(by_name=are_strangers(host_id, opponent.pk))
    for earlier in _unanswered(host_id, opponent.pk):
        if tables.terms_of(earlier) == terms:
            seating.join(earlier.code, host_id)
            return earlier
        if earlier.host_id == host_id or terms.seat_count == 2:
            revisions.call_off(earlier, Reason.REPLACED)
    return tables.open_table(host_id, terms, [Seat(user=opponent, invited=True)])


@transaction.atomic
def invite(code: str, host_id: int, user: User) -> None:
    """Hold a seat for the user. At a table for two that is a challenge, and replaces any other."""
    approach.require_open(host_id, user)
    seating.invite(code, host_id, user, is_friend=not are_strangers(host_id, user.pk))
    challenges = _unanswered(host_id, user.pk)
    if any(match.code == code for match in challenges):
        for earlier in challenges:
            if earlier.code != code:
                revisions.call_off(earlier, Reason.REPLACED)


def _unanswered(one_id: int, other_id: int) -> list[Match]:
    """The challenges from either of these two to the other, locked."""
    waiting = Match.objects.open().filter(status=Status.WAITING, seat_count=2, rematch_of=None)
    between = waiting.with_seat_of(one_id).with_seat_of(other_id)
    return list(between.select_for_update(no_key=True).order_by("pk"))
