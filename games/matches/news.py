"""What a match's players are told of it. Call each in the transaction that it is about."""

from collections.abc import Iterable

from games.matches.choices import Actor, Question, Reason, Status
from games.matches.models import Match, Seat
from games.matches.players import Player
from games.matches.snapshot import Snapshot
from games.notices import inbox
from games.notices.kinds import Kind

OFFERS = (Kind.CHALLENGE, Kind.REMATCH, Kind.CLUB_TABLE)
QUESTIONS = {Question.PAUSE: Kind.ASKED_TO_PAUSE, Question.FINISH: Kind.ASKED_TO_FINISH}


def invited(match: Match, seats: Iterable[Seat], by: int | None) -> None:
    user_ids = [seat.owner_id for seat in seats if seat.invited]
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
        inbox.tell({seat.owner_id for seat in seats} - {by}, Kind.STARTED, match.code)


def called_off(match: Match, by: int | None) -> None:
    """A refusal, a newer challenge and a moderator's act each have a notice of their own."""
    seats = list(match.seats.filter(invited=False))
    if match.status == Status.CANCELLED and match.reason != Reason.EXPIRED:
        inbox.lapse(match.code, OFFERS)
    if match.reason == Reason.RESTORED:
        inbox.tell([seat.user_id for seat in seats], Kind.UNDONE, match.code)
    elif match.reason not in (Reason.DECLINED, Reason.REPLACED, Reason.MODERATED):
        kind = Kind.CLOSED if match.status == Status.CANCELLED else Kind.ABORTED
        inbox.tell({seat.user_id for seat in seats} - {by}, kind, match.code)


def went_back(match: Match) -> None:
    inbox.tell([seat.owner_id for seat in match.seats.all()], Kind.WENT_BACK, match.code)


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


def nudged(match: Snapshot, idler: Player, by: int) -> None:
    inbox.tell([idler.owner_id], Kind.NUDGED, match.code, by=by)


def stood_in(match: Snapshot, player: Player, by: int) -> None:
    inbox.lapse(match.code, [Kind.NUDGED])
    inbox.tell([player.owner_id], Kind.STOOD_IN, match.code, by=by)


def handed_over(match: Snapshot, player: Player, to: int | None, by: int) -> None:
    if player.user_id:
        about_the_seat = [Kind.STARTED, Kind.TIMED_OUT, Kind.STAND_IN, Kind.STOOD_IN, Kind.NUDGED]
        inbox.lapse(match.code, [*about_the_seat, Kind.SEAT_GIVEN], [player.user_id])
    inbox.tell([player.owner_id], Kind.SEAT_TAKEN, match.code, by=by)
    inbox.tell([to], Kind.SEAT_GIVEN, match.code, by=by)


def asked(match: Snapshot, awaited: Iterable[Player]) -> None:
    asker = match.at_seat(match.asked_by)
    assert match.question is not None
    assert asker is not None
    kind = QUESTIONS[match.question]
    inbox.tell([player.owner_id for player in awaited], kind, match.code, by=asker.owner_id)


def question_closed(code: str) -> None:
    inbox.lapse(code, list(QUESTIONS.values()))


def question_declined(match: Snapshot, by: int) -> None:
    agreed = [player.owner_id for player in match.people if player.agrees]
    inbox.tell(agreed, Kind.PLAY_ON, match.code, by=by)


def paused(match: Snapshot) -> None:
    asker = match.at_seat(match.asked_by)
    inbox.lapse(match.code, [Kind.RESUMED, Kind.NUDGED])
    people = [player.owner_id for player in match.people]
    inbox.tell(people, Kind.PAUSED, match.code)
    if asker and asker.owner_id and not match.binding:  # who has had no wait for an answer
        inbox.lapse(match.code, [Kind.PAUSED], [asker.owner_id])


def resumed(match: Snapshot, by: Player | None) -> None:
    inbox.lapse(match.code, [Kind.PAUSED])
    people = {player.owner_id for player in match.people} - {by and by.owner_id}
    inbox.tell(people, Kind.RESUMED, match.code)


def finished(match: Match) -> None:
    """Not to whoever ended it, nor to one who has been told that they forfeited."""
    last = match.events.filter(seq=match.seq, actor=Actor.PLAYER).exclude(seat=None).values("seat")
    question_closed(match.code)
    seats = match.seats.filter(walked_out_at=None, user__is_active=True).exclude(pk__in=last)
    is_cut_short = not match.seats.earned().filter(place=1).exists()
    won = Kind.SHARED if match.is_tied else Kind.WON
    told: dict[Kind, list[int]] = {}
    for user_id, place, spared in seats.values_list("user", "place", "spared"):
        kind = Kind.ABORTED if is_cut_short and spared else won if place == 1 else Kind.LOST
        told.setdefault(kind, []).append(user_id)
    for kind, user_ids in told.items():
        inbox.tell(user_ids, kind, match.code)
