"""A position in words, for those who cannot see the board."""

from games.engine import HOME, YARD, Color, Rules
from games.engine.board import BEFORE_START, Board
from games.engine.state import Pawns
from games.web.board.words import gettext as _


def in_words(color: Color, pawns: Pawns, rules: Rules) -> str:
    if not pawns:
        return _("No pawns are on the board.")
    return " ".join([_sentence(color, *pawn, rules) for pawn in enumerate(pawns)])


def numbering(board: Board) -> str:
    text = _(
        "Squares are numbered clockwise from 0 to %(last)d. "
        "Red starts on 0, and each next color %(stretch)d further on."
    )
    return text % {"last": board.squares - 1, "stretch": board.stretch}


def _sentence(color: Color, pawn: int, progress: int, rules: Rules) -> str:
    square = rules.board.square[color][progress]
    if progress == YARD:
        text = _("Pawn %(pawn)d is in the yard.")
    elif progress == HOME:
        text = _("Pawn %(pawn)d is home.")
    elif progress == BEFORE_START:
        text = _("Pawn %(pawn)d is on square %(square)d, at the start of another lap.")
    elif square is None:
        text = _("Pawn %(pawn)d is in the home path, %(left)d from home.")
    elif square in rules.stars:
        text = _("Pawn %(pawn)d is on square %(square)d, a star, %(left)d from home.")
    else:
        text = _("Pawn %(pawn)d is on square %(square)d, %(left)d from home.")
    return text % {"pawn": pawn + 1, "square": square, "left": HOME - progress}
