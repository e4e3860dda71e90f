import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.ratings.formula import MODEL, Skill, rate

skills = st.builds(Skill, st.floats(800, 2200), st.floats(5, 70))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(skills, st.lists(skills, min_size=1, max_size=3))
def test_a_winner_never_loses_points_and_a_loser_never_gains(winner, losers):
    won, *lost = rate(winner, losers)
    assert won.mu > winner.mu
    assert all(after.mu < before.mu for before, after in zip(losers, lost, strict=True))


def test_a_duel_is_rated_just_as_openskill_rates_it():
    [one], [other] = MODEL.rate([[MODEL.rating(1480, 40)], [MODEL.rating(1620, 25)]])
    assert rate(Skill(1480, 40), [Skill(1620, 25)]) == [
        pytest.approx((one.mu, one.sigma)),
        pytest.approx((other.mu, other.sigma)),
    ]


def test_between_newcomers_each_loser_pays_the_winner_nine_points():
    assert [round(skill.mu, 1) for skill in rate(Skill(), [Skill()] * 3)] == [1527.9, *[1490.7] * 3]


def test_the_order_of_the_losers_does_not_matter():
    losers = [Skill(1400, 30), Skill(1700, 55)]
    assert rate(Skill(), losers)[0] == pytest.approx(rate(Skill(), losers[::-1])[0])
