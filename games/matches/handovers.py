"""A seat changes hands in mid-match. Call these outside any transaction, but for `ask`."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import admission, friendly, happenings, news, push, questions, revisions, seating
from games.matches.choices import BotLevel, Coach, Status, Wish
from games.matches.errors import RefusedError
from games.matches.happenings import What
from games.matches.models import FormerHolder, Match, Seat
from games.matches.players import Player
from games.matches.snapshot import Snapshot

MAX_HANDOVERS = 40  # in one match, since every page reads them all
SUCCESSOR = BotLevel.MEDIUM


@transaction.atomic
def ask(code: str, user_id: int) -> None:
    match = revisions.locked(code)
    admission.require_unbarred(user_id)
    owners = {seat.owner_id for seat in match.seats.all()}
    if user_id in owners and match.seats.filter(user=user_id).exists():
        return
    if match.status != Status.PLAYING:
        raise RefusedError(_("The match is not in play."))
    if match.binding:
        raise RefusedError(_("Seats change hands only in a casual match between friends."))
    _require_welcome(user_id, owners)
    asking = {"wish": Wish.ASKING, "seen_at": timezone.now()}
    match.spectators.update_or_create(user_id=user_id, defaults=asking)
    revisions.publish(match)


def stop_asking(code: str, user_id: int) -> None:
    with revisions.held(code) as (seen, match):
        if user_id not in seen.spectators:
            return
        match.spectators.filter(user=user_id).update(wish="")
        if not match.welcomes_spectators:
            match.spectators.filter(user=user_id).delete()
        revisions.publish(match)


def refuse(code: str, host_id: int, asker_id: int) -> None:
    with revisions.held(code) as (seen, match):
        if host_id != friendly.acting_host(seen):
            raise RefusedError(_("Only the host can do that."))
        if match.spectators.filter(user=asker_id, wish=Wish.ASKING).update(wish=Wish.REFUSED):
            revisions.publish(match)


def to_give(match: Snapshot, user_id: int | None) -> list[Player]:
    """The seats that this user may give to one who asks. The kindest to take come first."""
    if not friendly.applies(match):
        return []
    own = match.hand(user_id)
    if user_id != friendly.acting_host(match):
        return own
    state, now = match.log.state, timezone.now()
    bots = [p for p in match.players if p.bot and p.color not in state.resigned + state.finished]
    spare = [p for p in match.people if p.is_guest or friendly.has_left(match, p, now)]
    return list(dict.fromkeys([*bots, *(p for p in spare if p.user_id != user_id), *own]))


def give_to_spectator(code: str, giver_id: int, seat_id: int, user_id: int) -> None:
    with _giving(code, giver_id, seat_id) as (seen, match, player):
        if player.user_id == user_id:
            return
        if seen.player(user_id):
            raise RefusedError(_("They already have a seat here."))
        if not (spectator := seen.spectators.get(user_id)):
            raise RefusedError(_("They are no longer watching."))
        is_free = spectator.wish == Wish.ASKING and player in to_give(seen, giver_id)
        if not (is_free or player in seen.hand(giver_id)):
            raise RefusedError(_("That seat is not yours to give."))
        _require_welcome(user_id, {other.owner_id for other in seen.players if other != player})
        _hand_over(seen, match, player, Seat(user_id=user_id), giver_id)


def give_to_guest(code: str, giver_id: int, seat_id: int, name: str) -> None:
    """Who then plays on the giver's device."""
    with _giving(code, giver_id, seat_id) as (seen, match, player):
        if not (player.is_guest and (player.given_name, player.owner_id) == (name, giver_id)):
            _require_own(seen, player, giver_id)
            seating.require_free_name(match, giver_id, name)
            _hand_over(seen, match, player, Seat(guest=name, guest_of_id=giver_id), giver_id)


def give_to_bot(code: str, giver_id: int, seat_id: int) -> None:
    with _giving(code, giver_id, seat_id) as (seen, match, player):
        if not (player.bot and player.before and player.before.owner_id == giver_id):
            _require_own(seen, player, giver_id)
            if seen.people == [player]:
                raise RefusedError(_("Only bots would be left. Finish the match, or resign."))
            _hand_over(seen, match, player, Seat(bot=SUCCESSOR), giver_id)


@contextmanager
def _giving(code: str, giver_id: int, seat_id: int) -> Iterator[tuple[Snapshot, Match, Player]]:
    with revisions.held(code) as (seen, match):
        admission.require_unbarred(giver_id)
        if not seen.on_turn:
            raise RefusedError(_("The match is not in play."))
        if seen.binding:
            raise RefusedError(_("Seats change hands only in a casual match between friends."))
        if not (player := next((p for p in seen.players if p.seat_id == seat_id), None)):
            raise RefusedError(_("There is no such seat."))
        yield seen, match, player


def _require_own(match: Snapshot, player: Player, user_id: int) -> None:
    if player not in match.hand(user_id):
        raise RefusedError(_("That seat is not yours to give."))


def _require_welcome(user_id: int, others: set[int | None]) -> None:
    if not admission.may_join(user_id, others):
        raise RefusedError(_("These players cannot share a table now."))


def _hand_over(seen: Snapshot, match: Match, player: Player, new: Seat, by: int) -> None:
    if FormerHolder.objects.filter(seat__match=match).count() >= MAX_HANDOVERS:
        too_often = _("Seats have changed hands %(limit)d times here, which is the limit.")
        raise RefusedError(too_often % {"limit": MAX_HANDOVERS})
    seat, now = match.seats.get(pk=player.seat_id), timezone.now()
    holder = ("user_id", "bot", "guest", "guest_of_id")
    seat.former_holders.create(
        **{key: getattr(seat, key) for key in holder},
        last_seq=match.seq,
        until=match.length,
        at=now,
    )
    for key in holder:
        setattr(seat, key, getattr(new, key))
    seat.since, seat.missed_turns, seat.away_since = match.length, 0, None
    seat.seen_at, seat.connected = now, True
    seat.save()
    if player == seen.on_turn:
        match.ready_at = max(match.ready_at, now)  # or they might have no time left
    if match.coach and not new.bot:
        match.coach = Coach.OFF
    match.spectators.filter(user=new.user_id).delete()
    seating.tell_guests_apart(match)
    questions.drop(match)  # whoever agreed to it may be gone
    happenings.note(match, What.SEATED, player.color)
    news.handed_over(seen, player, new.user_id, by)
    push.calls([player.owner_id])
    revisions.publish(match)
