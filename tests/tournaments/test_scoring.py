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
