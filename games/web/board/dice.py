"""Rolls in plain figures."""

from math import sqrt
from typing import NamedTuple

from games.engine import Color
from games.engine.movement import FACES
from games.matches import odds
from games.matches.players import Player
from games.matches.snapshot import Snapshot
from games.matches.tally import Tally

# Pearson's test wants five of each face to be expected.
ENOUGH_ROLLS = 30


class PlayerDice(NamedTuple):
    player: Player
    faces: list[int]
    expected: float
    longest_wait: int
    one_in: int  # matches have a wait as long, if that is rare
    percent: int  # of matches have one, if it is not


class SiteDice(NamedTuple):
    rolls: int
    faces: list[tuple[int, int, float]]  # each with its count, and that as a percentage
    expected: float
    usual: tuple[int, int]  # the range in which a fair face's count is 19 times out of 20
    as_uneven: int | None  # the percentage of fair samples that are


def of_players(match: Snapshot, tallies: dict[Color, Tally]) -> list[PlayerDice]:
    players = {player.color: player for player in match.players}
    return [_of_player(players[color], own) for color, own in tallies.items() if own.rolls]


def _of_player(player: Player, own: Tally) -> PlayerDice:
    rolls = len(own.rolls)
    chance = odds.of_a_wait(own.longest_wait, rolls)
    one_in = round(1 / chance) if chance < 0.1 else 0
    expected = rolls / len(FACES)
    return PlayerDice(player, own.faces, expected, own.longest_wait, one_in, round(100 * chance))


def of_site(faces: list[int]) -> SiteDice | None:
    if not (rolls := sum(faces)):
        return None
    expected = rolls / len(FACES)
    margin = 1.96 * sqrt(expected * (1 - 1 / len(FACES)))
    return SiteDice(
        rolls,
        [(face, count, 100 * count / rolls) for face, count in zip(FACES, faces, strict=True)],
        expected,
        (max(round(expected - margin), 0), round(expected + margin)),
        round(100 * odds.of_a_spread(faces)) if rolls >= ENOUGH_ROLLS else None,
    )
