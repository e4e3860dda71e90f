"""A position as the numbers that the expert's network reads.

The trainer compiles `describe` with Numba, so it keeps to plain loops and calls nothing of ours.
Any change here needs new weights.
"""

from typing import Any

from games.engine.board import HOME, LAP_END, PAWNS, SQUARES, YARD

SEATS = 4
ARM = SQUARES // SEATS
STAR_ON_ARM = 8
OPTIONS = (
    "capture_bonus",
    "home_bonus",
    "blockades",
    "safe_starts",
    "shared_stars",
    "pawns_to_win",
)

# Who is behind a color's pawns: at a star, at a pair (plain, and by the attacker's progress), and
# at a lone pawn (for each attacker's seat: plain, and by what would be lost).
STAR, PAIR, PAIR_WORTH, LONE = 0, 1, 2, 3
LONE_WORTH = LONE + SEATS
DANGERS = LONE_WORTH + SEATS

# A color's inputs begin with how many of its pawns have each progress.
SEATED = HOME - YARD + 1
TOTAL = SEATED + 1
TO_GO = TOTAL + 1  # for the pawns that it needs to win
USABLE_FACES = TO_GO + 1
HELD_UP = USABLE_FACES + 1
RANKED = HELD_UP + 1  # each pawn's progress, the leader's first
NEAR = RANKED + PAWNS  # dangers within one roll
FAR = NEAR + DANGERS  # and within two
PER_SEAT = FAR + DANGERS

SIXES = SEATS * PER_SEAT
SWITCHES = SIXES + 3
GOAL = SWITCHES + len(OPTIONS) - 1
SIZE = GOAL + PAWNS


def describe(row: Any, pawns: Any, seated: Any, turn: int, sixes: int, options: Any) -> None:
    """Fill a row of zeros, seat by seat from the roller on.

    `pawns` and `seated` go by color, and each color's pawns must be sorted, the leader first.
    """
    blockades, safe_starts, shared_stars, goal = options[2], options[3], options[4], options[5]
    row[SIXES + sixes] = row[GOAL + goal - 1] = 1
    for switch in range(GOAL - SWITCHES):
        row[SWITCHES + switch] = options[switch]

    holder, danger, worth = [-1] * SQUARES, [LONE] * SQUARES, [0.0] * SQUARES
    for seat in range(SEATS):
        if not seated[(turn + seat) % SEATS]:
            continue
        own = seat * PER_SEAT
        row[own + SEATED] = 1
        total = to_go = 0
        for rank, progress in enumerate(pawns[(turn + seat) % SEATS]):
            row[own + progress - YARD] += 1
            # Waiting for a six is worth about as many squares.
            ahead = 0 if progress == YARD else progress + 6
            row[own + RANKED + rank] = ahead / HOME
            total += ahead
            to_go += HOME + 6 - ahead if rank < goal else 0
            square = (seat * ARM + progress) % SQUARES
            is_star = square % ARM == STAR_ON_ARM or (safe_starts and square % ARM == 0)
            if 0 <= progress <= LAP_END and not (is_star and shared_stars):
                danger[square] = STAR if is_star else PAIR if holder[square] == seat else LONE
                holder[square] = seat
                worth[square] = ahead / HOME * (1 if rank < goal else 0.3)
        row[own + TOTAL] = total / HOME / 2
        row[own + TO_GO] = to_go / HOME / 2

    for seat in range(SEATS):
        if not seated[(turn + seat) % SEATS]:
            continue
        usable, previous = 0, HOME  # a bit for each face
        for progress in pawns[(turn + seat) % SEATS]:
            if progress == previous:
                continue
            previous = progress
            for step in range(1, min(7 if progress == YARD else 12, HOME - progress) + 1):
                # The face that reaches this far, or 0 if it takes two rolls.
                face = (6 if step == 1 else 0) if progress == YARD else step if step <= 6 else 0
                square = (seat * ARM + progress + step) % SQUARES
                if progress + step > LAP_END or holder[square] < 0 or holder[square] == seat:
                    usable |= 1 << face
                    continue
                theirs = holder[square] * PER_SEAT + (NEAR if face else FAR)
                if danger[square] == LONE:
                    usable |= 1 << face
                    row[theirs + LONE + seat] += 1
                    row[theirs + LONE_WORTH + seat] += worth[square]
                elif danger[square] == STAR:
                    row[theirs + STAR] += 1
                else:
                    row[theirs + PAIR] += 1
                    row[theirs + PAIR_WORTH] += progress / HOME
                    if blockades:
                        row[seat * PER_SEAT + HELD_UP] += 1 - step / 13
                        break
        for face in range(1, 7):
            row[seat * PER_SEAT + USABLE_FACES] += (usable >> face & 1) / 6
