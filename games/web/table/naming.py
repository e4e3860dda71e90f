"""What a sentence at a table calls a player."""

from collections.abc import Iterable, Iterator

from accounts import names
from games.matches.players import Player


def in_a_sentence(player: Player, players: Iterable[Player]) -> str:
    """A stranger's seat shows their handle. A sentence needs it only to tell two alike apart."""
    others = (one for seat in players for one in _holders(seat) if one.who != player.who)
    if player.shows_handle and any(_look_alike(player, other) for other in others):
        return player.name
    return player.short_name


def _holders(player: Player | None) -> Iterator[Player]:
    while player:
        yield player
        player = player.before


def _look_alike(person: Player, other: Player) -> bool:
    return names.look_alike(person.given_name, other.short_name if other.bot else other.given_name)
