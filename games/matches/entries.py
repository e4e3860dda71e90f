"""Making a log's next entry, and the match as it will be after it. Nothing is written."""

from dataclasses import replace

from django.utils import timezone

from games.engine import Color
from games.matches import forfeits, schedule, statements
from games.matches.actions import Action
from games.matches.choices import Actor, Kind, Status
from games.matches.dice import Dice
from games.matches.models import MatchEvent
from games.matches.snapshot import Player, Snapshot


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
    return entry


def after(match: Snapshot, entry: MatchEvent) -> Snapshot:
    player = next((player for player in match.players if player.seat_id == entry.seat_id), None)
    actor = Actor(entry.actor)
    log = match.log.then(entry.as_event(player.color if player else None), actor, entry.player_seed)
    if player is None:
        changed = []
    elif entry.kind != Kind.RESIGN:
        changed = [schedule.charged(match, player, actor, entry.at)]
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
    )


def _roll(match: Snapshot, color: Color, offered_seed: str) -> tuple[int, str]:
    """Return the die, and the seed to log with it: a player's first counts, and no later one."""
    seeds = dict(match.log.player_seeds)
    new_seed = "" if color in seeds else offered_seed
    if new_seed:
        seeds[color] = new_seed
    dice = Dice(statements.secret(match.match_id, match.commitment))
    return dice.roll(match.log.rolls, seeds.values()), new_seed
