import pytest

from games.tournaments import scoring
from games.tournaments.scoring import Result


def duels(*rounds):
    """Each pair is a winner and a loser, and a player alone has a bye."""
    return [
        Result(number, dict(zip(table, (1, 2), strict=False)))
        for number, tables in enumerate(rounds, 1)
        for table in tables
    ]


def order(rows):
    return [row.player for row in rows]


def test_a_tie_goes_first_to_whoever_won_between_the_tied():
    results = duels([(2, 1), (4, 3)], [(1, 4), (3, 2)], [(1, 3), (2, 4)])
    assert order(scoring.league(4, results, ())) == [2, 1, 4, 3]


def test_then_to_matches_won_then_to_the_stronger_opponents_then_to_the_seed():
    assert order(scoring.league(3, duels([(1,), (2, 3)]), ()))[:2] == [2, 1]
    results = duels([(1, 3), (2, 4), (5, 6)], [(4, 3)])
    assert order(scoring.league(6, results, ()))[:2] == [2, 1]
    assert order(scoring.league(4, duels([(2, 3), (1, 4)]), ())) == [1, 2, 3, 4]


def test_a_no_show_counts_as_beaten_and_a_shared_place_gives_its_points_to_both():
    result = Result(1, {1: 1, 2: 2, 3: 2, 4: None})
    assert [result.points(player) for player in result.places] == [6, 4, 4, 0]


def test_one_who_has_left_has_no_place_and_the_next_best_goes_on():
    results = duels([(1, 4), (2, 3)], [(1, 2)])
    assert [row.place for row in scoring.knockout(4, results, ())] == [1, 2, 3, 3]
    assert scoring.survivors(results, 2, {1}) == [2]
    rows = scoring.knockout(4, results, {1})
    assert [(row.player, row.place) for row in rows] == [(2, 1), (3, 2), (4, 2), (1, None)]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 1], [3, 3]),
        ([1, 1, 3], [4, 4, 0]),
        ([1, 1, 1], [3, 3, 3]),
        ([1, 1, 3, None], [5, 5, 2, 0]),
        ([1, 1, 1, 1], [3, 3, 3, 3]),
    ],
)
def test_those_who_share_first_place_share_its_points_and_have_won_no_match(places, points):
    rows = sorted(scoring.league(len(places), [Result(1, dict(enumerate(places, 1)))], ()))
    assert [(row.points, row.wins) for row in rows] == [(one, 0) for one in points]


def test_of_those_who_share_first_place_in_a_knockout_the_best_seed_goes_on():
    results = [Result(1, {3: 1, 2: 1, 1: 3})]
    assert scoring.survivors(results, 1, ()) == [2]
    rows = scoring.knockout(3, results, ())
    assert [(row.player, row.place) for row in rows] == [(2, 1), (3, 2), (1, 3)]
