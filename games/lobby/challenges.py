"""Tables opened for particular players: challenges and rematches."""

from collections.abc import Callable, Collection

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.models import Membership
from games.engine import Color
from games.engine.board import SEATING
from games.friends import approach
from games.matches import revisions, seating, tables
from games.matches.choices import PLAYED, Clock, Reason, Stakes, Status, Visibility
from games.matches.errors import RefusedError
from games.matches.models import Match, Seat, SeatQuerySet
from games.notices import inbox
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
    # With the bare column, SQLite would look for every one of these users in every open match.
    seats = Seat.objects.alias(holder=F("user") + 0).filter(
        Q(invited=True) | Q(pressing, match__status=Status.PLAYING, match__paused_at=None),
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
        if _terms(earlier) == terms:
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


@transaction.atomic
def rematch(code: str, user_id: int, before_asking: Callable[[int], None] | None = None) -> Match:
    """Ask for a rematch, or accept the one that has been asked for.

    If rematches have been played since, it follows the last of them. `before_asking` is given the
    user's id when others are about to be called, and may refuse.
    """
    match = revisions.locked(code)
    if not match.seats.filter(user=user_id).exists():
        raise RefusedError(_("Only its players can ask for a rematch."))
    if match.status not in PLAYED:
        raise RefusedError(_("A rematch can follow only once the match is over."))
    while following := match.rematches.exclude(status=Status.CANCELLED).first():
        if following.status not in PLAYED:
            seating.join(following.code, user_id)
            return following
        match = revisions.locked(following.code)

    inbox.mark_read(user_id, code)
    tables.require_room(user_id)
    seats = _seats_again(match, user_id)
    asked = User.objects.filter(pk__in=[seat.user_id for seat in seats if seat.invited])
    for other in asked:
        approach.require_open(user_id, other)
    if before_asking and asked:
        before_asking(user_id)
    # Strangers from a tournament stay strangers, though their rematch is no part of it.
    terms = _terms(match)._replace(by_name=match.among_strangers, club_id=_club_again(match))
    return tables.create(match.host_id, terms, seats, rematch_of=match)


def _club_again(match: Match) -> int | None:
    """It stays the club's while a member plays, and nobody whom the club has removed."""
    theirs = Membership.objects.filter(club=match.club_id, user__seats__match=match)
    states = set(theirs.values_list("state", flat=True))
    is_theirs = Membership.State.MEMBER in states and Membership.State.REMOVED not in states
    return match.club_id if is_theirs else None


def _seats_again(match: Match, user_id: int) -> list[Seat]:
    colors = SEATING[match.seat_count]
    return [
        Seat(
            user_id=seat.user_id,
            bot=seat.bot,
            guest=seat.guest,
            guest_of_id=seat.guest_of_id,
            invited=seat.user_id not in (None, user_id),
            # One back, so that whoever rolled second now rolls first.
            color=colors[colors.index(Color(seat.color)) - 1],
            earlier_wins=seat.earlier_wins + (seat.place == 1),
        )
        for seat in match.seats.order_by("pk")
    ]


def _terms(match: Match) -> tables.Terms:
    return tables.Terms(
        match.rules,
        match.seat_count,
        Visibility(match.visibility),
        Clock(match.clock),
        match.paired,
        rated=match.stakes != Stakes.CASUAL,
        club_id=match.club_id,
        by_name=match.by_name,
    )
