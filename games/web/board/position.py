"""A position in words, for those who cannot see the board."""

from games.engine import HOME, YARD, Color
from games.engine.board import BEFORE_START, SQUARE
from games.engine.state import Pawns
from games.web.board.words import gettext as _


def in_words(color: Color, pawns: Pawns, stars: frozenset[int]) -> str:
    if not pawns:
        return _("No pawns are on the board.")
    return " ".join([_sentence(color, *pawn, stars) for pawn in enumerate(pawns)])


def _sentence(color: Color, pawn: int, progress: int, stars: frozenset[int]) -> str:
    square = SQUARE[color][progress]
    if progress == YARD:
        text = _("Pawn %(pawn)d is in the yard.")
    elif progress == HOME:
        text = _("Pawn %(pawn)d is home.")
    elif progress == BEFORE_START:
        text = _("Pawn %(pawn)d is on square %(square)d, at the start of another lap.")
    elif square is None:
        text = _("Pawn %(pawn)d is in the home path, %(left)d from home.")
    elif square in stars:
        text = _("Pawn %(pawn)d is on square %(square)d, a star, %(left)d from home.")
    else:
        text = _("Pawn %(pawn)d is on square %(square)d, %(left)d from home.")
    return text % {"pawn": pawn + 1, "square": square, "left": HOME - progress}
