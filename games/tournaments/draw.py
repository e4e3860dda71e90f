"""Who sits with whom in a round. Pure: a player is their seed, and a table of one is a bye."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import permutations
from math import ceil
from random import Random

from games.tournaments.scoring import Result

Tables = list[list[int]]
Pair = tuple[int, int]
Costs = Counter[Pair]  # of seating two together, under both orders of the pair

NOBODY = 0  # the opponent in a league's bye
# A block weighs more than any number of repeats, and a second bye lies between.
BLOCK, SECOND_BYE = 10**8, 10**4
SWAPS_TRIED = 400
# The multiplication table of the field of four elements.
_TIMES = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def knockout_tables(players: int, size: int) -> list[int]:
    """The number of tables, byes included, in each round that so many players have to come."""
    if players < 2:
        return []
    # With two to a table, the first round's byes leave a power of two. With four, none is needed.
    tables = 2 ** ((players - 1).bit_length() - 1) if size == 2 else ceil(players / size)
    return [tables, *knockout_tables(tables, size)]


def knockout(
    players: Collection[int], size: int, past: Sequence[Result], blocked: Collection[Pair]
) -> Tables:
    """The best seeds get the byes, the smaller tables and the weakest opponents."""
    count = knockout_tables(len(players), size)[0]
    had = Counter(player for one in past if len(one.places) == 1 for player in one.places)
    queue = sorted(players, key=lambda player: (had[player], player))
    byes = queue[: 2 * count - len(players)] if size == 2 else []
    tables = _snake(sorted(queue[len(byes) :]), count - len(byes))
    costs = _costs([], blocked)
    return sorted([*([player] for player in byes), *_improved(tables, costs)])


def league(
    players: Collection[int], size: int, past: Sequence[Result], blocked: Collection[Pair]
) -> Tables:
    """A rota with no repeats, where there is one, mended by swaps for blocks and for leavers."""
    played = max((result.round for result in past), default=0)
    field = sorted(players)
    rota = _circle(field, played) if size == 2 else _grid(field, played)
    tables = _improved(rota, _costs(past, blocked))
    return sorted([player for player in table if player != NOBODY] for table in tables)


def _snake(players: list[int], count: int) -> Tables:
    tables: Tables = [[] for _ in range(count)]
    for number, first in enumerate(range(0, len(players), count)):
        row = players[first : first + count]
        for table, player in zip(tables[-len(row) :], row[:: -1 if number % 2 else 1], strict=True):
            table.append(player)
    return tables


def _circle(field: list[int], turns: int) -> Tables:
    """All but one move round a seat each time, so that everyone meets everyone in turn."""
    fixed, *ring = [*field, NOBODY] if len(field) % 2 else field
    turns %= len(ring)
    seats = [fixed, *ring[turns:], *ring[:turns]]
    return [[seats[number], seats[~number]] for number in range(len(seats) // 2)]


def _grid(field: list[int], turns: int) -> Tables:
    """The tables are the columns of four rows, each of which slides at its own speed."""
    count = ceil(len(field) / 4)
    tables: Tables = [[] for _ in range(count)]
    for number, player in enumerate(field):
        row, column = divmod(number, count)
        if len(field) == 16 and turns % 5 == 4:
            table = row
        elif count == 4:  # plain sliding would bring the even rows together again
            table = column ^ _TIMES[row][turns % 5 % 4]
        else:
            table = (column + row * turns) % count
        tables[table].append(player)
    return tables


def _costs(past: Sequence[Result], blocked: Collection[Pair]) -> Costs:
    costs: Costs = Counter()
    for result in past:
        is_bye = len(result.places) == 1
        for pair in permutations([*result.places, NOBODY] if is_bye else result.places, 2):
            costs[pair] += SECOND_BYE if is_bye else 1
    for one, other in blocked:
        costs[one, other] = costs[other, one] = BLOCK
    return costs


def _improved(tables: Tables, costs: Mapping[Pair, int]) -> Tables:
    """Swap players between tables to lower the cost. Of equal swaps, take the nearest seeds."""
    chance = Random(0)
    seats = {player: table for table in tables for player in table}

    def cost(player: int, instead_of: int) -> int:
        return sum(costs[player, other] for other in seats[instead_of] if other != instead_of)

    def change(one: int, other: int) -> int:
        return cost(one, other) + cost(other, one) - cost(one, one) - cost(other, other)

    best, lowest, total = sorted(map(sorted, tables)), 0, 0
    for _ in range(SWAPS_TRIED):
        troubled = [player for player in seats if cost(player, player)]
        if not troubled or len(tables) == 1:
            break
        one = chance.choice(troubled)
        others = [other for other in seats if seats[other] is not seats[one]]
        other = min(others, key=lambda other: (change(one, other), abs(one - other)))
        if change(one, other) >= 0 and chance.random() < 0.3:
            other = chance.choice(others)  # to get out of a dead end
        total += change(one, other)
        here, there = seats[one], seats[other]
        here[here.index(one)], there[there.index(other)] = other, one
        seats[one], seats[other] = there, here
        if total < lowest:
            best, lowest = sorted(map(sorted, tables)), total
    return best
