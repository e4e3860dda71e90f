"""Whether a match is rated. That is fixed at its start, and holds if it comes to a real result."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import combinations

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine import Color, Record, Resign, Roll, Stop, replay, winners
from games.engine.standing import is_tied
from games.matches.choices import Actor, Kind, Preset, Stakes, Status
from games.matches.errors import RefusedError
from games.matches.models import Match, Seat

# Room for an evening of rematches, and little gain from a second account that keeps resigning.
DAILY_CAP = 10
DAY = timedelta(days=1)
# In rolls. A tenth of a duel, and so too early to be sure of a loss.
REAL_PLAY = 20

REFUSALS = {
    Stakes.NAME_ONLY: _("This table is rated, so every player needs a password."),
    Stakes.CAPPED: _("This table is rated, and two of you have met too often today."),
    Stakes.CASUAL: _("Others have sat down to a rated match, so no bot or guest can join."),
}


def can_be_rated(match: Match, seats: Sequence[Seat]) -> bool:
    return match.preset != Preset.CUSTOM and all(seat.user_id for seat in seats)


def with_these_seats(match: Match, seats: Sequence[Seat], *, starting: bool) -> Stakes:
    if match.stakes == Stakes.CASUAL or not can_be_rated(match, seats):
        return Stakes.CASUAL
    # Whoever accepts a casual match must not find themselves in a rated one.
    if starting and match.stakes != Stakes.RATED:
        return Stakes(match.stakes)
    if any(seat.user and seat.user.name_only for seat in seats):
        return Stakes.NAME_ONLY
    if at_the_cap(seat.user_id for seat in seats):
        return Stakes.CAPPED
    return Stakes.RATED


def require_kept(match: Match, seats: Sequence[Seat], by: int | None) -> None:
    """Refuse seats that would turn the table casual for a stranger who sat down to a rated one."""
    waiting = {seat.user_id for seat in seats if seat.pk and not seat.invited} - {by}
    if match.stakes == Stakes.RATED and match.among_strangers and waiting:
        would_be = with_these_seats(match, seats, starting=False)
        if would_be != Stakes.RATED:
            raise RefusedError(str(REFUSALS[would_be]))


def at_the_end(record: Record) -> Stakes:
    """For a rated match. Whoever has rolled has begun to play, and cannot get out of a loss."""
    if is_tied(state := replay(record)):
        return Stakes.TIED
    rolled = {event.color for event in record.events if isinstance(event, Roll)}
    return Stakes.RATED if rolled.difference(winners(state)) else Stakes.UNPLAYED


def had_real_play(match: Match) -> bool:
    return match.events.filter(kind=Kind.ROLL).count() >= REAL_PLAY


def was_stopped_unplayed(match: Match) -> bool:
    """Whether its tournament's time ran out before it had real play."""
    stop = match.events.filter(seq=match.seq, kind=Kind.STOP)
    return bool(match.stops_at) and stop.exists() and not had_real_play(match)


def was_given_away(record: Record) -> bool:
    """Whether a finished match was given up so soon that it earns its winners nothing."""
    rolls = sum(isinstance(event, Roll) for event in record.events)
    return rolls < REAL_PLAY and isinstance(record.events[-1], Resign)


def was_cut_short(record: Record, last_actor: Actor, seats: Sequence[Seat]) -> bool:
    """Whether it was stopped so soon, or with so little say from others, that none won.

    Alone, one could finish whenever one is ahead.
    """
    if record.events[-1:] != (Stop(),) or last_actor == Actor.CLOCK:  # at the limit of rolls
        return False
    rolls = sum(isinstance(event, Roll) for event in record.events)
    staying = {seat.owner_id for seat in seats if Resign(Color(seat.color)) not in record.events}
    return rolls < REAL_PLAY or (last_actor == Actor.PLAYER and len(staying - {None}) < 2)


def at_the_cap(user_ids: Iterable[int | None]) -> bool:
    """Whether any two of these have shared as many rated matches within a day as can count."""
    players = set(user_ids)
    recent = Seat.objects.filter(
        user__in=players,
        match__stakes=Stakes.RATED,
        match__started_at__gt=timezone.now() - DAY,
        match__voided_at=None,
    ).exclude(match__status=Status.ABORTED)
    met = set(recent.values_list("match", "user"))
    return any(
        sum((match_id, other) in met for match_id, user in met if user == one) >= DAILY_CAP
        for one, other in combinations(players, 2)
    )
