"""The wins in a run of rematches. They belong to people, wherever they sit and when they do not."""

from collections import Counter
from typing import NamedTuple

from django.db.models.expressions import RawSQL

from accounts import names
from games.matches import players
from games.matches.choices import Stakes, Status
from games.matches.models import Seat
from games.matches.players import Player
from games.matches.snapshot import Snapshot

_EARLIER = """WITH RECURSIVE run(id) AS (
    SELECT rematch_of_id FROM matches_match WHERE id = %s
    UNION ALL SELECT rematch_of_id FROM matches_match JOIN run ON matches_match.id = run.id
) SELECT id FROM run"""


class Score(NamedTuple):
    player: Player
    wins: int
    sits_out: bool


def of(match: Snapshot) -> list[Score]:
    """Up to and with this match, the leader first. A shared seat wins for its longest holder."""
    if not match.is_rematch:
        return []
    won = Seat.objects.filter(
        match__in=RawSQL(_EARLIER, [match.match_id]),
        match__status=Status.FINISHED,
        match__voided_at=None,
    )
    tables: dict[int, list[Seat]] = {}
    for seat in won.select_related("match", "user").order_by("pk"):
        tables.setdefault(seat.match_id, []).append(seat)
    winners = [
        players.player_at(seat, seats).longest_holder(seat.match.length)
        for seats in tables.values()
        for seat in seats
        if seat.place == 1 and _counts(seat.match.stakes, seat.spared)
    ]
    if match.status == Status.FINISHED and not match.voided:
        earned = [player for player in match.winners if _counts(match.stakes, player.spared)]
        winners += [player.longest_holder(match.log.length) for player in earned]
    wins = Counter(map(_person, winners))
    seated = {_person(player): player for player in match.players}
    everyone = seated | {_person(one): one for one in winners if _person(one) not in seated}
    scores = [
        Score(_told_apart(player, list(everyone.values())), wins[who], who not in seated)
        for who, player in everyone.items()
    ]
    return sorted(scores, key=lambda score: -score.wins)


def counts_as_no_win(match: Snapshot) -> bool:
    return not all(_counts(match.stakes, winner.spared) for winner in match.winners)


def _counts(stakes: str, is_spared: bool) -> bool:
    """`SeatQuerySet.earned`, for one first place."""
    return stakes == Stakes.RATED or not is_spared


def _person(player: Player) -> object:
    if player.bot:
        return player.bot, player.bot_number or 1
    return player.user_id or (player.owner_id, player.given_name)


def _told_apart(player: Player, everyone: list[Player]) -> Player:
    """Namesakes who never shared a table meet here."""
    alike = sum(names.look_alike(player.given_name, other.given_name) for other in everyone)
    return player._replace(shows_handle=True) if player.handle and alike > 1 else player
