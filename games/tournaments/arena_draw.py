"""Who sits with whom in an arena. Pure: a player is any number."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import ceil
from random import Random

Met = Mapping[int, Counter[int]]  # how often each has played each other
Apart = Mapping[int, Collection[int]]

# Among few, the first tables can leave the last no choice but a repeat, so several are tried.
FEW, TRIES = 32, 20


def tables(
    free: Sequence[int], size: int, met: Met, apart: Apart, most: int, chance: Random
) -> list[list[int]]:
    """At most so many, as even as can be. `free` has first those who have waited longest."""
    tries = TRIES if len(free) <= FEW else 1
    drawn = (_draw(free, size, met, apart, most, chance) for _ in range(tries))
    return min(drawn, key=lambda one: (-sum(map(len, one)), _repeats(one, met)))


def _draw(
    free: Sequence[int], size: int, met: Met, apart: Apart, most: int, chance: Random
) -> list[list[int]]:
    waiting, drawn = list(free), list[list[int]]()
    while len(waiting) > 1 and len(drawn) < most:
        wanted = ceil(len(waiting) / ceil(len(waiting) / size))
        # At tables of two, an odd one out is whoever has waited least.
        spare = waiting[-1] if size == 2 and len(waiting) % 2 else None
        table = [waiting.pop(0)]
        while len(table) < wanted:
            fit = [one for one in waiting if not any(one in apart[other] for other in table)]
            if not fit:
                break
            chance.shuffle(fit)
            table.append(min(fit, key=lambda p: (p == spare, sum(met[p][q] for q in table))))
            waiting.remove(table[-1])
        if len(table) > 1:
            drawn.append(table)
    return drawn


def _repeats(drawn: Sequence[Sequence[int]], met: Met) -> int:
    return sum(met[one][other] for table in drawn for one, other in combinations(table, 2))
