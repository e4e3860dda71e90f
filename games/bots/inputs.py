"""A position as the numbers that the expert's network reads.

The trainer compiles `describe` with Numba, so it keeps to plain loops and calls nothing of ours.
Any change here needs new weights.
"""

from functools import cache
from typing import Any, NamedTuple

from games.engine.board import BEFORE_START, HOME, PAWNS, YARD, Board

# What the networks were trained on. Under an option that is not here, they play as if it were off.
SWITCHES = (
    "capture_bonus",
    "home_bonus",
    "blockades",
    "safe_starts",
    "shared_stars",
    "teams",
    "enter_on_one",
    "three_tries",
    "three_sixes",
)
(
    CAPTURE_BONUS,
    HOME_BONUS,
    BLOCKADES,
    SAFE_STARTS,
    SHARED_STARS,
    TEAMS,
    ENTER_ON_ONE,
    THREE_TRIES,
    THREE_SIXES,
    GOAL,
) = range(len(SWITCHES) + 1)
OPTIONS = (*SWITCHES, "pawns_to_win")

# What a color is, in `standings`.
ABSENT, FREE, LOCKED = 0, 1, 2

# Who is behind a color's pawns: at a star, at a pair (plain, and by the attacker's progress), and
# at a lone pawn (for each attacker's seat: plain, and by what would be lost).
STAR, PAIR, PAIR_WORTH, LONE = 0, 1, 2, 3

# A color's inputs begin with how many of its pawns have each progress.
SEATED = HOME - BEFORE_START + 1
TOTAL = SEATED + 1
TO_GO = TOTAL + 1  # for the pawns that it needs to win
USABLE_FACES = TO_GO + 1
HELD_UP = USABLE_FACES + 1
RANKED = HELD_UP + 1  # each pawn's progress, the leader's first
NEAR = RANKED + PAWNS  # dangers within one roll


class Layout(NamedTuple):
    """A board's measures, and the places of the inputs that depend on its number of seats."""

    seats: int
    stretch: int
    star: int
    squares: int
    lap_end: int
    lone_worth: int
    far: int  # dangers within two rolls
    # While it is locked, progress is worth far less, so it is given again: that it is locked, each
    # pawn's progress, and its chances to capture within one roll and within two.
    is_locked: int
    prey: int
    per_seat: int
    first_sixes: int
    first_tries: int
    first_switch: int
    first_goal: int
    size: int


@cache
def layout_of(board: Board) -> Layout:
    seats = len(board.colors)
    dangers = LONE + 2 * seats
    is_locked = NEAR + 2 * dangers
    per_seat = is_locked + 1 + PAWNS + 2
    first_sixes = seats * per_seat
    first_goal = first_sixes + 3 + 3 + len(SWITCHES)
    return Layout(
        seats=seats,
        stretch=board.stretch,
        star=board.star_after_start,
        squares=board.squares,
        lap_end=board.lap_end,
        lone_worth=LONE + seats,
        far=NEAR + dangers,
        is_locked=is_locked,
        prey=is_locked + 1 + PAWNS,
        per_seat=per_seat,
        first_sixes=first_sixes,
        first_tries=first_sixes + 3,
        first_switch=first_sixes + 3 + 3,
        first_goal=first_goal,
        size=first_goal + PAWNS,
    )


def describe(
    layout: Layout, row: Any, pawns: Any, standings: Any, turn: int, counts: Any, options: Any
) -> None:
    """Fill a row of zeros, seat by seat from the roller on.

    `pawns` and `standings` go by color, and each color's pawns must be sorted, the leader first.
    `counts` are the sixes in a row, and the tries.
    """
    seats, stretch, star, squares, lap_end, lone_worth, far, is_locked, prey, per_seat = layout[:10]
    sixes, tries = counts
    goal = options[GOAL]
    row[layout.first_sixes + (sixes if options[THREE_SIXES] else 0)] = 1
    row[layout.first_tries + tries] = row[layout.first_goal + goal - 1] = 1
    for switch in range(GOAL):
        row[layout.first_switch + switch] = options[switch]
    sides = 2 if options[TEAMS] else seats

    holder, danger, worth = [-1] * squares, [LONE] * squares, [0.0] * squares
    for seat in range(seats):
        standing = standings[(turn + seat) % seats]
        if standing == ABSENT:
            continue
        own = seat * per_seat
        row[own + SEATED] = 1
        row[own + is_locked] = standing == LOCKED
        total = to_go = 0
        for rank, progress in enumerate(pawns[(turn + seat) % seats]):
            row[own + progress - BEFORE_START] += 1
            step = -1 if progress == BEFORE_START else progress
            # Waiting for a six is worth about as many squares.
            ahead = 0 if progress == YARD else step + 6
            row[own + RANKED + rank] = ahead / HOME
            row[own + is_locked + 1 + rank] = ahead / HOME * (standing == LOCKED)
            total += ahead
            to_go += HOME + 6 - ahead if rank < goal else 0
            square = (seat * stretch + step) % squares
            after_start = square % stretch
            is_star = after_start == star or (options[SAFE_STARTS] and after_start == 0)
            if progress != YARD and progress <= lap_end and not (is_star and options[SHARED_STARS]):
                danger[square] = STAR if is_star else PAIR if holder[square] >= 0 else LONE
                holder[square] = seat
                worth[square] = ahead / HOME * (1 if rank < goal else 0.3)
        row[own + TOTAL] = total / HOME / 2
        row[own + TO_GO] = to_go / HOME / 2

    for seat in range(seats):
        standing = standings[(turn + seat) % seats]
        if standing == ABSENT:
            continue
        own, locked = seat * per_seat, standing == LOCKED
        usable, previous = 0, HOME  # a bit for each face
        for progress in pawns[(turn + seat) % seats]:
            if progress == previous:
                continue
            previous, origin = progress, max(progress, -1)
            reach = 7 if progress == YARD else 12 if locked else min(12, HOME - origin)
            for step in range(1, reach + 1):
                # The faces that reach this far, as bits. The lowest stands for two rolls.
                faces = 1 << (step if step <= 6 else 0)
                if progress == YARD:
                    faces = 1 << 6 | options[ENTER_ON_ONE] << 1 if step == 1 else 1
                square = (seat * stretch + origin + step) % squares
                turned_in = origin + step > lap_end and not locked
                if turned_in or holder[square] < 0 or holder[square] % sides == seat % sides:
                    usable |= faces
                    continue
                theirs = holder[square] * per_seat + (far if faces == 1 else NEAR)
                if danger[square] == LONE:
                    usable |= faces
                    row[theirs + LONE + seat] += 1
                    row[theirs + lone_worth + seat] += worth[square]
                    row[own + prey + (faces == 1)] += locked
                elif danger[square] == STAR:
                    row[theirs + STAR] += 1
                else:
                    row[theirs + PAIR] += 1
                    row[theirs + PAIR_WORTH] += origin / HOME
                    if options[BLOCKADES]:
                        row[own + HELD_UP] += 1 - step / 13
                        break
        for face in range(1, 7):
            row[own + USABLE_FACES] += (usable >> face & 1) / 6
