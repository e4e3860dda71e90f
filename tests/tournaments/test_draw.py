"""Over every size of field. Results are drawn by lot, from a seed."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from games.tournaments import draw, scoring
from games.tournaments.models import MAX_PLAYERS, MIN_PLAYERS
from games.tournaments.scoring import Result

FIELDS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
pytestmark = pytest.mark.parametrize("size", [2, 4])


def play(number, tables, chance):
    return [
        Result(number, dict(zip(chance.sample(t, len(t)), range(1, 5), strict=False)))
        for t in tables
    ]


def league(field, size, rounds, blocked=()):
    results, chance = [], Random(field)
    for number in range(1, rounds + 1):
        tables = draw.league(range(1, field + 1), size, results, blocked)
        assert sorted(p for table in tables for p in table) == list(range(1, field + 1))
        sizes = sorted(len(table) for table in tables)
        if size == 2:
            assert sizes == [1] * (field % 2) + [2] * (field // 2)
        else:
            assert max(sizes[-1] - 1, 2) <= sizes[0] <= sizes[-1] <= 4
        results += play(number, tables, chance)
    return results


def pairs(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def repeats(results):
    met = pairs(result.places for result in results)
    return len(met) - len(set(met))


def test_a_knockout_ends_with_one_winner_in_the_rounds_that_were_announced(size):
    for field in FIELDS:
        players, results, chance = list(range(1, field + 1)), [], Random(field)
        for number, count in enumerate(draw.knockout_tables(field, size), 1):
            tables = draw.knockout(players, size, results, [])
            assert sorted(p for table in tables for p in table) == players
            sizes = [len(table) for table in tables]
            assert (len(sizes), sizes) == (count, sorted(sizes))  # the best seeds have it easiest
            assert sizes[-1] - 1 <= sizes[0] <= sizes[-1] <= size
            assert sizes[0] > 1 or (size, number) == (2, 1)
            assert [table[0] for table in tables] == players[:count]  # and do not meet
            results += play(number, tables, chance)
            players = scoring.survivors(results, number, ())
        rows = scoring.knockout(field, results, ())
        assert [row.player for row in rows if row.place == 1] == players
        assert len(players) == 1
        assert all(row.place == 1 + sum(o.place < row.place for o in rows) for row in rows)


def test_a_knockout_with_no_shows_still_ends_and_spreads_its_byes(size):
    for field in FIELDS:
        players, results, chance, number = range(1, field + 1), [], Random(field), 0
        while len(players) > 1:
            number += 1
            had = Counter(p for one in results if len(one.places) == 1 for p in one.places)
            tables = draw.knockout(players, size, results, [])
            byes = [had[table[0]] for table in tables if len(table) == 1]
            assert max(byes, default=0) <= min(had[p] for t in tables if len(t) > 1 for p in t)
            for result in play(number, tables, chance):
                deserted = len(result.places) > 1 and chance.random() < 0.2
                results.append(Result(number, dict.fromkeys(result.places)) if deserted else result)
            players = scoring.survivors(results, number, ())
        assert number <= len(draw.knockout_tables(field, size))


def test_a_league_repeats_no_opponent_while_there_is_room_and_ranks_by_points(size):
    for field in FIELDS:
        rounds = min(field - 1 + field % 2, 7) if size == 2 else 3
        results = league(field, size, rounds)
        assert repeats(results) == 0 or (size == 4 and field < 13), field
        byes = Counter(p for one in results if len(one.places) == 1 for p in one.places)
        assert set(byes.values()) <= {1}
        rows = scoring.league(field, results, ())
        assert [row.place for row in rows] == list(range(1, field + 1))
        assert [row.points for row in rows] == sorted((row.points for row in rows), reverse=True)
        assert sum(row.points for row in rows) == 3 * field * rounds + 3 * len(byes)


def test_sixteen_can_all_meet_exactly_once(size):
    assert repeats(league(16, size, 15 if size == 2 else 5)) == 0


def test_a_small_leagues_round_has_the_fewest_repeats_of_any_seating(size):
    for field in (5, 6, 7) if size == 4 else (4, 6):
        results = league(field, size, 6)
        past = Counter(pairs(one.places for one in results if one.round < 6))
        last = [list(one.places) for one in results if one.round == 6]

        def cost(order, last=last, past=past):
            seats = iter(order)
            return sum(past[pair] for pair in pairs([next(seats) for _ in t] for t in last))

        drawn = [player for table in last for player in table]
        assert cost(drawn) == min(map(cost, permutations(drawn)))


def test_blocked_players_are_kept_apart_wherever_there_are_two_tables(size):
    for field in range(2 * size, MAX_PLAYERS + 1):
        players = range(1, field + 1)
        for pair in (draw.knockout, draw.league):
            plain = [table for table in pair(players, size, [], []) if len(table) > 1]
            blocked = [(table[0], table[-1]) for table in plain]
            if len(plain) > 1:
                assert set(blocked).isdisjoint(pairs(pair(players, size, [], blocked))), field


def test_players_who_all_block_each_other_are_seated_all_the_same(size):
    blocked = list(combinations(range(1, 9), 2))
    assert draw.knockout(range(1, 9), size, [], blocked) == draw.knockout(range(1, 9), size, [], [])
    assert len(league(8, size, 2, blocked)) == 16 // size
