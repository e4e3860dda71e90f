"""Blocking a player. `Block.objects.apart` is the check that makes it hold."""

from accounts.models import Block
from games.flows import clubs, withdraw
from games.friends import friendships
from games.matches import seating
from games.matches.models import Match
from games.notices import inbox


def block(blocker_id: int, blocked_id: int) -> None:
    """A match that they are playing goes on, in silence. A table that is waiting parts them."""
    Block.objects.get_or_create(blocker_id=blocker_id, blocked_id=blocked_id)
    for match in Match.objects.open().with_seat_of(blocker_id).with_seat_of(blocked_id):
        seating.take_out(match.code, blocked_id if match.host_id == blocker_id else blocker_id)
    withdraw.from_each_others_tournaments(blocker_id, blocked_id)
    friendships.end(blocker_id, blocked_id)
    clubs.part(blocker_id, blocked_id)
    inbox.part(blocker_id, blocked_id)
    inbox.announce([blocker_id, blocked_id])


def unblock(blocker_id: int, blocked_id: int) -> None:
    Block.objects.filter(blocker=blocker_id, blocked=blocked_id).delete()
    inbox.announce([blocker_id, blocked_id])
