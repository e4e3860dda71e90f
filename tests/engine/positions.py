from games.engine import YARD, Color, Move, Roll, Rules, Setup, apply, start

RED, GREEN, YELLOW, BLUE = Rules().board.colors
OFFICIAL = Rules()


def position(rules=OFFICIAL, **pawns):
    """The first color named is on turn. Pawns that are not listed are in the yard."""
    placed = {Color(color): (*own, *[YARD] * (4 - len(own))) for color, own in pawns.items()}
    colors = [color for color in Color if color in placed]
    return start(rules, colors, Setup(next(iter(placed)), placed))


def play(state, die, pawn=0):
    rolled = apply(state, Roll(state.turn, die)).state
    return apply(rolled, Move(state.turn, pawn))
