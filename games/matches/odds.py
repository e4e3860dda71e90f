"""How often fair dice do what these dice did."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt

SIX = 1 / 6


def of_a_wait(length: int, rolls: int) -> float:
    """The chance that this many rolls have a run of at least `length` without a six."""
    if not length:
        return 1
    dry = (1 - SIX) ** length
    # By the number of rolls so far. The first such run opens the match, or follows a six that no
    # such run came before.
    chances = [0.0] * length + [dry]
    for count in range(length + 1, rolls + 1):
        chances.append(chances[-1] + (1 - chances[count - length - 1]) * SIX * dry)
    return chances[rolls]


def of_a_spread(faces: Sequence[int]) -> float:
    """The chance of counts at least this uneven, by Pearson's chi-squared test."""
    expected = sum(faces) * SIX
    x = sum((count - expected) ** 2 / expected for count in faces)
    # The tail of the distribution has a closed form for five degrees of freedom.
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)
