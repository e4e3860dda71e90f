"""From tables' results to who goes on, points and places. Pure: a player is their seed."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

# By the number of players drawn at a table. Each has the same mean, so no size is worth more.
POINTS = {1: (6,), 2: (6, 0), 3: (6, 3, 0), 4: (6, 4, 2, 0)}
MISSED_ROUNDS_TO_DROP = 2
ARENA_FIRST = 10  # points. Last place has none, so the mean is the same at any table


class Result(NamedTuple):
    round: int
    places: Mapping[int, int | None]  # None for one who did not play. A bye is a table of one.

    @property
    def was_played(self) -> bool:
        return sum(place is not None for place in self.places.values()) > 1

    @property
    def firsts(self) -> list[int]:
        """More than one if the match was stopped with them level."""
        return [player for player, place in self.places.items() if place == 1]

    def points(self, player: int) -> int:
        """Those level in first place share what their places are worth, so a tie adds no points."""
        place, worth = self.places[player], POINTS[len(self.places)]
        if place == 1:
            return sum(worth[: len(self.firsts)]) // len(self.firsts)
        return worth[place - 1] if place else 0


class Row(NamedTuple):
    player: int
    place: int | None  # None for one who has left, or has had no table
    rounds: int
    points: int
    wins: int  # in matches, and not by a bye, a walkover or a tie
    strength: int  # the points of their opponents, in the rounds that they came to


def survivors(results: Iterable[Result], round: int, gone: Collection[int]) -> list[int]:
    """From each table of a knockout's round, the best placed who is not gone. Then by seed."""
    best = (
        min(
            ((place, p) for p, place in one.places.items() if place and p not in gone), default=None
        )
        for one in results
        if one.round == round
    )
    return sorted(player for _, player in filter(None, best))


def absentees(results: Iterable[Result], round: int) -> list[int]:
    """Those who have missed so many rounds in a row that a league waits for them no more."""
    recent = (one for one in results if 0 <= round - one.round < MISSED_ROUNDS_TO_DROP)
    missed = Counter(p for one in recent for p, place in one.places.items() if not place)
    return [player for player, count in missed.items() if count == MISSED_ROUNDS_TO_DROP]


def league(field: int, results: Sequence[Result], gone: Collection[int]) -> list[Row]:
    """By points, then results among those level, wins, strength of opponents, and seed."""
    rows = _totals(field, results)
    ahead: Counter[int] = Counter()
    for result in results:
        for one, other in permutations(result.places, 2):
            if rows[one].points == rows[other].points:
                lead = result.points(one) - result.points(other)
                ahead[one] += (lead > 0) - (lead < 0)
    scores = {p: (row.points, ahead[p], row.wins, row.strength, -p) for p, row in rows.items()}
    return _ranked(rows, scores, {*gone, *_never_came(results)})


def arena_points(place: int, places: Sequence[int]) -> int:
    """Equals share what their places are worth."""
    last = len(places) - 1
    worth = [round(ARENA_FIRST * (last - behind) / last) for behind in range(len(places))]
    shared = worth[place - 1 :][: places.count(place)]
    return sum(shared) // len(shared)


def arena(rows: Sequence[Row], gone: Collection[int]) -> list[Row]:
    """By points, then wins, then the fewest matches. Equals share a place."""
    scores = {row.player: (row.points, row.wins, -row.rounds) for row in rows}
    idle = {row.player for row in rows if not row.rounds}
    return _ranked({row.player: row for row in rows}, scores, {*gone, *idle})


def knockout(
    field: int, results: Sequence[Result], gone: Collection[int], unplayed: Collection[int] = ()
) -> list[Row]:
    """By the round reached, then the place at that table. Equals share a place.

    Those whose table of the last round was `unplayed`, since it was finished early, are still in,
    unless that was their first.
    """
    rows = _totals(field, results)
    scores: dict[int, tuple[int, ...]] = dict.fromkeys(rows, (0,))
    through = survivors(results, max((result.round for result in results), default=0), gone)
    for result in sorted(results, key=lambda one: one.round):
        for player, place in result.places.items():
            scores[player] = (result.round, player in through, bool(place), -(place or 0))
    scores |= dict.fromkeys(unplayed, max(scores.values(), default=(0,)))
    idle = {player for player in unplayed if not rows[player].rounds}
    return _ranked(rows, scores, {*gone, *idle, *_never_came(results)})


def _never_came(results: Sequence[Result]) -> set[int]:
    called = [seat for one in results for seat in one.places.items()]
    return {player for player, _ in called} - {player for player, place in called if place}


def _totals(field: int, results: Sequence[Result]) -> dict[int, Row]:
    rounds, points, wins, strength = (Counter[int]() for _ in range(4))
    for result in results:
        for player in result.places:
            rounds[player] += 1
            points[player] += result.points(player)
            wins[player] += result.firsts == [player] and result.was_played
    for result in results:
        for one, other in permutations(result.places, 2):
            if result.places[one]:
                strength[one] += points[other]
    return {
        p: Row(p, None, rounds[p], points[p], wins[p], strength[p]) for p in range(1, field + 1)
    }


def _ranked(
    rows: Mapping[int, Row], scores: Mapping[int, tuple[int, ...]], gone: Collection[int]
) -> list[Row]:
    order = sorted(rows, key=lambda player: (player not in gone, scores[player]), reverse=True)
    standing = [scores[player] for player in order]
    return [
        rows[player]._replace(place=None if player in gone else standing.index(scores[player]) + 1)
        for player in order
    ]
