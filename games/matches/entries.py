"""Making a log's next entry, and the match as it will be after it. Nothing is written."""

from dataclasses import replace
from typing import NamedTuple

from django.utils import timezone

from games.engine import Color, Move
from games.matches import forfeits, schedule, statements
from games.matches.actions import Action
from games.matches.choices import Actor, Kind, Status
from games.matches.dice import Dice
from games.matches.models import MatchEvent
from games.matches.players import Player
from games.matches.snapshot import Snapshot
from runtime import lateness


class Change(NamedTuple):
    before: Snapshot
    entry: MatchEvent
    after: Snapshot


def make(match: Snapshot, player: Player, actor: Actor, action: Action) -> MatchEvent:
    assert player.color is not None
    entry = MatchEvent(
        match_id=match.match_id,
        seq=match.log.seq + 1,
        seat_id=player.seat_id,
        kind=action.kind,
        actor=actor,
        at=timezone.now(),
    )
    if action.kind == Kind.ROLL:
        entry.die, entry.player_seed = _roll(match, player.color, action.player_seed)
    elif action.kind == Kind.MOVE:
        entry.pawn = action.pawn
    elif action.kind == Kind.TAKE_BACK:
        before, move, _step, _actor = match.log.recent[-1]
        assert isinstance(move, Move)
        # The lowest of a stack, by which a review knows the choice.
        pawns = before.pawns_of(before.moved_by(move.color))
        entry.die, entry.pawn = before.die, pawns.index(pawns[move.pawn])
    return entry


def stop(match: Snapshot, actor: Actor) -> MatchEvent:
    seq, now = match.log.seq + 1, timezone.now()
    return MatchEvent(match_id=match.match_id, seq=seq, kind=Kind.STOP, actor=actor, at=now)


def changes(match: Snapshot, last: MatchEvent) -> list[Change]:
    """The entry's own, after the forfeits that must come first if it would end the match."""
    if (after := _after(match, last)).log.state.turn:
        return [Change(match, last, after)]
    absent = forfeits.before_the_end(match, last)
    forfeit = {"match_id": match.match_id, "kind": Kind.RESIGN, "actor": Actor.CLOCK, "at": last.at}
    found = []
    for entry in [*(MatchEvent(seat_id=other.seat_id, **forfeit) for other in absent), last]:
        if match.log.state.turn:  # the forfeits alone may end it
            entry.seq = match.log.seq + 1
            found.append(Change(match, entry, match := _after(match, entry)))
    return found


def _after(match: Snapshot, entry: MatchEvent) -> Snapshot:
    player = next((player for player in match.players if player.seat_id == entry.seat_id), None)
    actor = Actor(entry.actor)
    log = match.log.then(entry.as_event(player.color if player else None), actor, entry.player_seed)
    if player is None or entry.kind == Kind.TAKE_BACK:
        changed = []
    elif entry.kind != Kind.RESIGN:
        changed = [schedule.charged(match, player, actor, entry.at, excused=lateness.owed())]
    else:
        changed = [player._replace(walked_out_at=entry.at if actor == Actor.CLOCK else None)]
        if partner := forfeits.spared_by(match, player, entry):
            changed.append(partner._replace(spared=True))
    by_seat = {one.seat_id: one for one in changed}
    return replace(
        match,
        revision=match.revision + 1,
        status=Status.PLAYING if log.state.turn else Status.FINISHED,
        ready_at=schedule.ready_after(match, log.recent[-1], entry.at),
        players=tuple(by_seat.get(p.seat_id, p) for p in match.players),
        log=log,
        paused_at=match.paused_at if log.state.turn else None,
        revealed_secret=None if log.state.turn else _secret(match),
    )


def _roll(match: Snapshot, color: Color, offered_seed: str) -> tuple[int, str]:
    """Return the die, and the seed to log with it: a player's first counts, and no later one."""
    seeds = dict(match.log.player_seeds)
    new_seed = "" if color in seeds else offered_seed
    if new_seed:
        seeds[color] = new_seed
    return Dice(_secret(match)).roll(match.log.rolls, seeds.values()), new_seed


def _secret(match: Snapshot) -> str:
    return statements.secret(match.match_id, match.commitment)
