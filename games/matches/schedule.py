"""What the server will do to a match, and when, if nobody acts first. Pure policy."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings

from games.engine import Resign
from games.matches import agreement, forfeits, friendly, length, timing
from games.matches.choices import PLAYED, Actor, Clock, Question, Reason, Status
from games.matches.log import Played
from games.matches.players import Player
from games.matches.snapshot import Snapshot


class Play(NamedTuple):
    """Roll or move for the seat on turn."""

    at: datetime
    player: Player
    actor: Actor


class Forfeit(NamedTuple):
    at: datetime
    player: Player


class CallOff(NamedTuple):
    at: datetime
    reason: Reason
    culprits: tuple[Player, ...] = ()


class Stop(NamedTuple):
    """Place everyone as they stand, since its rolls or its time are up, or they have agreed."""

    at: datetime
    actor: Actor = Actor.CLOCK


class Pause(NamedTuple):
    at: datetime


class Resume(NamedTuple):
    at: datetime


class DropQuestion(NamedTuple):
    at: datetime


class Settle(NamedTuple):
    """Count a match that has ended into ratings and totals."""

    at: datetime


Duty = Play | Forfeit | CallOff | Stop | Pause | Resume | DropQuestion | Settle


def next_duty(match: Snapshot) -> Duty | None:
    if match.status == Status.WAITING:
        if match.paired and any(not (p.invited or p.connected) for p in match.players):
            # Or it would start without them, and make them a no-show.
            return CallOff(match.ready_at, Reason.WITHDRAWN)
        life = timing.REMATCH_LIFE if match.is_rematch else timing.TABLE_LIFE
        return CallOff(match.ready_at + life, Reason.EXPIRED)
    if match.on_turn is None:
        return Settle(match.ready_at) if match.status in PLAYED and not match.settled else None
    duty = _unless_time_is_up(match, match.on_turn)
    return min(Stop(match.stops_at, Actor.STAFF), duty, key=_time) if match.stops_at else duty


def _time(duty: Duty) -> datetime:
    return duty.at


def _unless_time_is_up(match: Snapshot, on_turn: Player) -> Duty:
    if match.question and not agreement.awaited(match):
        return _answer(match)  # before anything that is overdue
    if match.paused_at:
        duty: Duty = Resume(match.paused_at + timing.LONGEST_PAUSE)
    else:
        duty = _in_play(match, on_turn)
    return min(_answer(match), duty, key=_time) if match.question else duty


def _answer(match: Snapshot) -> Duty:
    at, is_carried = agreement.outcome(match)
    if not is_carried:
        return DropQuestion(at)
    return Pause(at) if match.question == Question.PAUSE else Stop(at, Actor.PLAYER)


def _in_play(match: Snapshot, on_turn: Player) -> Duty:
    if length.is_up(match.log):
        return Stop(match.ready_at)
    absences = {player: player.away_since for player in match.people if player.away_since}
    grace = timing.ALLOWANCES[match.clock].to_forfeit
    if is_deserted(match):
        last_sign = max(match.ready_at, *absences.values())
        return CallOff(last_sign + timing.TO_ABANDON, Reason.ABANDONED)
    duties: list[Duty] = []
    if match.binding:
        duties += [Forfeit(since + grace, player) for player, since in absences.items()]
    duties.append(turn_duty(match, on_turn))
    return min(duties, key=_time)


def is_deserted(match: Snapshot) -> bool:
    """A match that binds nobody waits while every person in it is away."""
    if match.binding or match.needs_a_result or not match.people:
        return False
    return all(player.away_since for player in match.people)


def turn_duty(match: Snapshot, player: Player) -> Play | Forfeit | CallOff:
    log = match.log
    if awaited := forfeits.awaited(match):
        grace = timing.ALLOWANCES[match.clock].to_forfeit
        return Forfeit((awaited.away_since or match.ready_at) + grace, awaited)
    if log.clock_has_the_turn:
        return Play(match.ready_at, player, Actor.CLOCK)
    if player.bot or player.away_since:
        return Play(_unhurried(match), player, Actor.BOT)
    # A first roll is never automatic: it shows that the player is there, and brings their seed.
    arrived = player.color in log.arrived
    # Or auto-roll and forced moves could finish a match for one who has left it.
    must_be_here = match.binding and match.clock != Clock.NO_RUSH
    auto_roll = player.auto_roll and arrived and (player.connected or not must_be_here)
    if len(log.choices) == 1 or (auto_roll and not log.choices):
        return Play(_unhurried(match), player, Actor.AUTO)
    ends = match.ready_at + allowed(match, player)
    if _may_not_show(match, player):
        return CallOff(ends, Reason.NO_SHOW, (player,))
    return Play(ends, player, Actor.CLOCK)


def _unhurried(match: Snapshot) -> datetime:
    """When the server acts for a seat. Its roll would end the chance to take a move back."""
    if friendly.may_take_back(match):
        return match.ready_at + timing.TO_TAKE_BACK * settings.PACE
    return match.ready_at


def allowed(match: Snapshot, player: Player) -> timedelta:
    """For the player's next action. A host who is passing the link around has the whole clock."""
    if match.paired and _may_not_show(match, player):
        return timing.TO_ARRIVE
    return timing.ALLOWANCES[match.clock].per_action + player.bank


def _may_not_show(match: Snapshot, player: Player) -> bool:
    """Not once someone has resigned, whose loss an abort would undo."""
    is_awaited = match.binding and player.color not in match.log.rolled
    return is_awaited and not (match.needs_a_result or match.log.state.resigned)


def ready_after(match: Snapshot, played: Played, now: datetime) -> datetime:
    """When play may go on after this entry."""
    if isinstance(played.event, Resign) and played.step.state.turn == played.before.turn:
        return match.ready_at  # someone else's clock is running, and runs on
    if all(p.bot or p.color in match.log.state.resigned for p in match.players):
        return now  # whoever has resigned would rather know the result than watch the bots
    # However fast the move comes, its roll has its time.
    return max(match.ready_at, now + timing.shown_for(played.event, played.step.state))


def is_penalty(duty: Duty | None) -> bool:
    """Whether it comes of somebody's having taken too long."""
    return isinstance(duty, Forfeit | CallOff) or (
        isinstance(duty, Play) and duty.actor == Actor.CLOCK
    )


def charged(
    match: Snapshot, player: Player, actor: Actor, now: datetime, excused: timedelta
) -> Player:
    """The seat on turn once `actor` has acted. No bank pays for `excused`, the server's delay."""
    if actor == Actor.BOT or (actor == Actor.CLOCK and match.log.clock_has_the_turn):
        return player
    over = now - match.ready_at - timing.ALLOWANCES[match.clock].per_action - excused
    if over > timedelta(0) and not player.away_since:
        player = player._replace(bank=max(player.bank - over, timedelta(0)))
    if actor == Actor.PLAYER:
        # At No rush, a bank is only ever the rest of a holiday, which ends as they come back.
        bank = timedelta(0) if match.clock == Clock.NO_RUSH else player.bank
        return player._replace(missed_turns=0, away_since=None, bank=bank)
    if actor == Actor.CLOCK:
        missed = player.missed_turns + 1
        away = missed >= timing.MISSED_TURNS_TO_AWAY
        return player._replace(missed_turns=missed, away_since=now if away else None)
    return player
