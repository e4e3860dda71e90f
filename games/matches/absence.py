"""Nudging a player, and handing a seat to the stand-in and back."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches import admission, forfeits, friendly, happenings, news, revisions, timing
from games.matches.errors import RefusedError
from games.matches.happenings import What
from games.matches.models import Match
from games.matches.players import Player
from games.matches.snapshot import Snapshot


def can_stand_in_for(match: Snapshot, user_id: int | None) -> list[Player]:
    """The seats that this user may give to the stand-in at once."""
    if not friendly.applies(match):
        return []
    return [
        player
        for player in match.people
        if not player.away_since
        and (
            player.owner_id == user_id
            or (
                not player.connected
                and user_id == friendly.acting_host(match)
                and friendly.has_left(match, player, timezone.now())
            )
        )
    ]


def stand_in(code: str, user_id: int, seat_id: int) -> None:
    with revisions.held(code) as (seen, match):
        player = next((player for player in seen.people if player.seat_id == seat_id), None)
        if player and player.away_since:
            return
        if player is None or player not in can_stand_in_for(seen, user_id):
            raise RefusedError(
                _(
                    "In a casual match, a bot can play for you. The host can also let one play "
                    "for a player who has left."
                )
            )
        _stand_in(seen, match, player, user_id)


def stand_in_for_the_idle(code: str, user_id: int) -> None:
    with revisions.held(code) as (seen, match):
        if not _has_just_happened(seen, What.STOOD_IN):
            _stand_in(seen, match, _idler(seen, user_id, timing.TO_STAND_IN), user_id)


def nudge(code: str, user_id: int) -> None:
    with revisions.held(code) as (seen, match):
        idler = _idler(seen, user_id, timing.TO_NUDGE)
        if not _has_just_happened(seen, What.NUDGED):
            happenings.note(match, What.NUDGED, seen.hand(user_id)[0].color)
            news.nudged(seen, idler, user_id)
            revisions.publish(match)


def _has_just_happened(match: Snapshot, what: What) -> bool:
    last = match.happening
    return bool(last and last.what == what and timezone.now() < last.at + timing.BETWEEN_NUDGES)


def _idler(match: Snapshot, user_id: int, wait: timedelta) -> Player:
    if not (friendly.applies(match) and match.hand(user_id)):
        raise RefusedError(_("Only the players of a casual match can do that."))
    admission.require_unbarred(user_id)
    since = friendly.idle_since(match)
    if not (since and match.on_turn and since + wait <= timezone.now()):
        raise RefusedError(_("Not yet. Everyone must be here, and have waited a while."))
    return match.on_turn


def _stand_in(seen: Snapshot, match: Match, player: Player, by: int) -> None:
    match.seats.filter(pk=player.seat_id).update(away_since=timezone.now())
    happenings.note(match, What.STOOD_IN, player.color)
    news.stood_in(seen, player, by)
    revisions.publish(match)


def come_back(code: str, user_id: int) -> None:
    """Take back every seat that the user plays."""
    with revisions.held(code) as (seen, match):
        away = [player for player in seen.hand(user_id) if player.away_since]
        if away and seen.on_turn:
            seat_ids = [player.seat_id for player in away]
            match.seats.filter(pk__in=seat_ids).update(away_since=None, missed_turns=0)
            due = forfeits.awaited(seen) or seen.on_turn
            if due in away and due.away_since and (now := timezone.now()) > match.ready_at:
                # Only the time away is given back, or leaving for a moment would reset the clock.
                match.ready_at = min(match.ready_at + (now - due.away_since), now)
            revisions.publish(match)


@transaction.atomic
def set_auto_roll(user_id: int, on: bool) -> None:
    User.objects.filter(pk=user_id).update(auto_roll=on)
    # Snapshots hold the preference.
    for match in Match.objects.open_for(user_id).select_for_update():
        revisions.publish(match)
