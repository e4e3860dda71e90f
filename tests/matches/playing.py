from games.matches import play, snapshot
from games.matches.models import Kind
from games.matches.play import Action


def play_on(match, entries, **extra):
    """Have whoever is on turn act, this many times or until the end."""
    for _ in range(entries):
        now = snapshot.load(match.code)
        state = now.log.state
        if state.turn is None:
            return
        [user_id] = [player.user_id for player in now.players if player.color == state.turn]
        kind, pawn = (Kind.MOVE, state.movable[-1]) if state.die else (Kind.ROLL, None)
        play.submit(match.code, user_id, Action(kind, now.log.seq, pawn, **extra))


def resign(match, user):
    play.submit(match.code, user.pk, Action(Kind.RESIGN))
