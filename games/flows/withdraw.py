"""Taking a player out of queues and tables. Call these outside any transaction."""

from contextlib import suppress

from games.lobby import pairing
from games.matches import play, seating, snapshot
from games.matches.choices import Actor, Kind, Status
from games.matches.errors import RefusedError
from games.matches.models import Match


def from_everything(user_id: int, actor: Actor) -> None:
    """Their guests go with them. A match in play is resigned, so that the others get a result."""
    pairing.leave(user_id)
    for match in Match.objects.open_for(user_id):
        from_waiting(match, user_id)
        while (seen := snapshot.load(match.code)).on_turn and (hand := seen.hand(user_id)):
            play.submit(seen, hand[0], actor, play.Action(Kind.RESIGN))


def from_waiting(match: Match, user_id: int) -> None:
    if match.status == Status.WAITING:
        with suppress(RefusedError):  # it has just started
            hosts = match.host_id == user_id and not match.rematch_of_id
            (seating.cancel if hosts else seating.leave)(match.code, user_id)
