"""What a match's players are told of it. Call each in the transaction that it is about."""

from collections.abc import Iterable

from games.matches.choices import Actor, Reason, Status
from games.matches.models import Match, Seat
from games.matches.snapshot import Player
from games.notices import inbox
from games.notices.kinds import Kind

OFFERS = (Kind.CHALLENGE, Kind.REMATCH, Kind.CLUB_TABLE)


def invited(match: Match, seats: Iterable[Seat], by: int | None) -> None:
    user_ids = [seat.user_id for seat in seats if seat.invited]
    if match.rematch_of:
        inbox.tell(user_ids, Kind.REMATCH, match.code, by=by, topic=match.rematch_of.code)
    else:
        inbox.tell(user_ids, Kind.CHALLENGE, match.code, by=by)


def declined(match: Match, user_id: int) -> None:
    inbox.lapse(match.code, OFFERS, [user_id])
    seated = match.seats.filter(invited=False).values_list("user", flat=True)
    inbox.tell(
        seated if match.rematch_of_id else [match.host_id], Kind.DECLINED, match.code, by=user_id
    )


def started(match: Match, seats: Iterable[Seat], by: int | None) -> None:
    """Not for pairing or a tournament, whose players have just asked for it."""
    if not (match.paired or match.tournament_code):
        inbox.lapse(match.code, OFFERS)
        inbox.tell({seat.user_id for seat in seats} - {by}, Kind.STARTED, match.code)


def called_off(match: Match, by: int | None) -> None:
    """A refusal, a newer challenge and a moderator's act each have a notice of their own."""
    seats = list(match.seats.filter(invited=False))
    if match.status == Status.CANCELLED and match.reason != Reason.EXPIRED:
        inbox.lapse(match.code, OFFERS)
    if match.reason not in (Reason.DECLINED, Reason.REPLACED, Reason.MODERATED):
        kind = Kind.CLOSED if match.status == Status.CANCELLED else Kind.ABORTED
        inbox.tell({seat.user_id for seat in seats} - {by}, kind, match.code)


def absence_changed(code: str, before: Player, after: Player) -> None:
    if not after.user_id:
        return
    if after.walked_out_at and not before.walked_out_at:
        inbox.tell([after.user_id], Kind.FORFEITED, code)
    elif after.away_since and not before.away_since:
        inbox.lapse(code, [Kind.TIMED_OUT], [after.user_id])
        inbox.tell([after.user_id], Kind.STAND_IN, code)
    elif after.missed_turns > before.missed_turns:
        inbox.tell([after.user_id], Kind.TIMED_OUT, code)


def finished(match: Match) -> None:
    """Not to whoever ended it, nor to one who has been told that they forfeited."""
    last = match.events.filter(seq=match.seq, actor=Actor.PLAYER).values("seat")
    seats = match.seats.filter(walked_out_at=None, user__is_active=True).exclude(pk__in=last)
    places = list(seats.values_list("user", "place"))
    first = Kind.SHARED if match.is_tied else Kind.WON
    inbox.tell([user_id for user_id, place in places if place == 1], first, match.code)
    inbox.tell([user_id for user_id, place in places if place != 1], Kind.LOST, match.code)
