import pytest


@pytest.fixture
def fast(time, seat, ann, bob):
    """A casual match on the Fast clock: 7 seconds an action, and a bank of 30."""
    return seat(ann, bob, clock="fast")


@pytest.fixture
def paired(time, seat, ann, bob):
    """On the Standard clock: 15 seconds an action, and a bank of 90."""
    return seat(ann, bob, clock="standard", paired=True)
