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
from games.matches.log import Entry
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
    was_stopped_early = record.events[-1:] == (Stop(),) and _is_short(record)
    has_a_loser = rolled.difference(winners(state)) and not was_stopped_early
    return Stakes.RATED if has_a_loser else Stakes.UNPLAYED


def had_real_play(match: Match) -> bool:
    return match.events.filter(kind=Kind.ROLL).count() >= REAL_PLAY


def was_stopped_unplayed(match: Match) -> bool:
    """Whether its tournament's time ran out before it had real play."""
    stop = match.events.filter(seq=match.seq, kind=Kind.STOP)
    return bool(match.stops_at) and stop.exists() and not had_real_play(match)


def spared(
    record: Record, entries: Sequence[Entry], seats: Sequence[Seat], *, rated: bool
) -> list[Seat]:
    """The seats of a finished match for which it ended too soon, or too cheaply, to count."""
    leaders = [seat for seat in seats if seat.place == 1]
    if record.events[-1:] != (Stop(),):
        is_given_away = rated and _is_short(record) and isinstance(record.events[-1], Resign)
        return leaders if is_given_away else []
    if (last_actor := entries[-1].actor) == Actor.CLOCK:  # at the limit of rolls
        return []
    staying = [seat for seat in seats if Resign(Color(seat.color)) not in record.events]
    if last_actor == Actor.PLAYER and len({seat.owner_id for seat in staying} - {None}) < 2:
        return leaders  # alone, one could finish whenever one is ahead, or to get out of a loss
    return staying if _is_short(record) else []


def _is_short(record: Record) -> bool:
    return sum(isinstance(event, Roll) for event in record.events) < REAL_PLAY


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
