import pytest


@pytest.fixture
def match(seat, ann, bob, cat):
    """A match in play, for red, green and yellow."""
    return seat(ann, bob, cat, seats=3)


@pytest.fixture
def users(match):
    """The user id of each color."""
    return dict(match.seats.values_list("color", "user"))
