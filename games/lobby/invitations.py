"""Tables opened for particular players: challenges and rematches."""

from django.db import transaction
from django.db.models import Case, F, Q, When
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Color
from games.engine.board import SEATING
from games.matches import revising, seating, tables
from games.matches.choices import PLAYED, Clock, Stakes, Status, Visibility
from games.matches.errors import RefusedError
from games.matches.models import Match, MatchQuerySet, Seat


def calling(user_id: int) -> MatchQuerySet:
    """The tables that want this user now: to answer, to see the start, or to beat a short clock."""
    pressing = (
        Q(match__paired=True)
        | ~Q(match__tournament_code="")
        | Q(match__stakes=Stakes.RATED, away_since__isnull=False)
        | Q(~Q(match__clock=Clock.NO_RUSH), away_since=None)
        | Q(seen_at__lt=F("match__started_at"))
    )
    seats = Seat.objects.in_hand_of(user_id).filter(
        Q(invited=True) | Q(pressing, match__status=Status.PLAYING), user=user_id
    )
    # A table shows only the first.
    urgency = Case(
        When(status=Status.WAITING, then=1), When(clock=Clock.NO_RUSH, then=2), default=0
    )
    return Match.objects.filter(pk__in=seats.values("match")).order_by(urgency, "-pk")


@transaction.atomic
def challenge(host_id: int, terms: tables.Terms, opponent: User) -> Match:
    """Open a table with a seat held for the opponent. It replaces an unanswered challenge."""
    unanswered = Match.objects.filter(
        host=host_id,
        status=Status.WAITING,
        seat_count=2,
        rematch_of=None,
        seats__user=opponent,
        seats__invited=True,
    )
    for earlier in unanswered:
        seating.cancel(earlier.code, host_id)
    return tables.open_table(host_id, terms, [Seat(user=opponent, invited=True)])


@transaction.atomic
def rematch(code: str, user_id: int) -> Match:
    """Ask for a rematch, or accept the one that has been asked for."""
    match = revising.locked(code)
    seats = list(match.seats.order_by("pk"))
    if all(seat.user_id != user_id for seat in seats):
        raise RefusedError(_("Only its players can ask for a rematch."))
    if match.status not in PLAYED:
        raise RefusedError(_("A rematch can follow only once the match is over."))
    if offered := match.rematches.exclude(status=Status.CANCELLED).first():
        seating.join(offered.code, user_id)
        return offered

    tables.require_room(user_id)
    colors = SEATING[match.seat_count]
    again = [
        Seat(
            user_id=seat.user_id,
            bot=seat.bot,
            guest=seat.guest,
            invited=seat.user_id not in (None, user_id),
            # One back, so that whoever rolled second now rolls first.
            color=colors[colors.index(Color(seat.color)) - 1],
            earlier_wins=seat.earlier_wins + (seat.place == 1),
        )
        for seat in seats
    ]
    terms = tables.Terms(
        match.rules,
        match.seat_count,
        Visibility(match.visibility),
        Clock(match.clock),
        match.paired,
        rated=match.stakes != Stakes.CASUAL,
    )
    return tables.create(match.host_id, terms, again, rematch_of=match)
