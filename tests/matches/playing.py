from django.utils import timezone

from games.bots import BOTS
from games.bots.simulation import simulate
from games.engine import Move, Record, Roll, apply, replay, start
from games.engine.board import SEATING
from games.matches import play, revisions, snapshot, stakes
from games.matches.actions import Action
from games.matches.choices import Actor, Kind
from games.matches.models import Match, MatchEvent


def play_on(match, entries, **extra):
    """Have whoever is on turn act, this many times or until the end."""
    for _ in range(entries):
        seen = now(match)
        state = seen.log.state
        if state.turn is None:
            return
        kind, pawn = (Kind.MOVE, state.movable[-1]) if state.die else (Kind.ROLL, None)
        action = Action(kind, seen.log.seq, pawn, **extra)
        if seen.on_turn.bot:
            play.submit(seen, seen.on_turn, Actor.BOT, action)
        else:
            play.act(match.code, seen.on_turn.owner_id, action)


def play_for_real(match):
    """Until a win by resignation would count in full."""
    while now(match).log.rolls < stakes.REAL_PLAY and now(match).on_turn:
        play_on(match, 1)


def resign(match, user, seat_id=None):
    play.act(match.code, user.pk, Action(Kind.RESIGN, seat_id=seat_id))


def now(match):
    return snapshot.load(match.code)


def finish_turn(match):
    """Have the player on turn act until the turn has passed."""
    color = now(match).log.state.turn
    while now(match).log.state.turn == color:
        play_on(match, 1)


def actors(match):
    return list(match.events.order_by("seq").values_list("actor", flat=True))


def red(match):
    return match.seats.get(color="red")


def write_log(match, events, last_actor="player"):
    """Dice cannot be set, so a test that needs a position writes the log that leads to it."""
    by_color = {seat.color: seat for seat in match.seats.all()}
    MatchEvent.objects.bulk_create(
        MatchEvent(
            match=match,
            seq=seq,
            seat=by_color[event.color],
            kind="roll" if isinstance(event, Roll) else "move",
            die=event.die if isinstance(event, Roll) else None,
            pawn=event.pawn if isinstance(event, Move) else None,
            actor=last_actor if seq == len(events) else "player",
            at=timezone.now(),
        )
        for seq, event in enumerate(events, 1)
    )
    turn = replay(Record(match.rules, SEATING[match.seat_count], events)).turn
    change(match, seq=len(events), turn=turn)
    return by_color


def log_until(rules, seats, wanted):
    """The events of a random match, up to the first state that is wanted."""
    for result in simulate([BOTS["random"]] * seats, rules, 1):
        state = start(rules, result.record.colors)
        for count, event in enumerate(result.record.events, 1):
            state = apply(state, event).state
            if state.turn and wanted(state):
                return result.record.events[:count]
    return None


def must_finish(state):
    return len(state.movable) == 1 and apply(state, Move(state.turn, *state.movable)).finishes


def change(match, seat=None, **columns):
    type(seat or match).objects.filter(pk=(seat or match).pk).update(**columns)
    revisions.publish(Match.objects.get(pk=match.pk))
