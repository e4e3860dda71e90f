"""A position in words, for those who cannot see the board."""

from django.utils.translation import gettext as _

from games.engine import HOME, YARD, Color, State
from games.engine.board import SQUARE


def in_words(state: State, color: Color) -> list[str]:
    if color in state.resigned:
        return [_("No pawns are on the board.")]
    sentences = []
    for pawn, progress in enumerate(state.pawns_of(color)):
        square = SQUARE[color][progress]
        if progress == YARD:
            text = _("Pawn %(pawn)d is in the yard.")
        elif progress == HOME:
            text = _("Pawn %(pawn)d is home.")
        elif square is None:
            text = _("Pawn %(pawn)d is in the home path, %(left)d from home.")
        elif square in state.rules.stars:
            text = _("Pawn %(pawn)d is on square %(square)d, a star, %(left)d from home.")
        else:
            text = _("Pawn %(pawn)d is on square %(square)d, %(left)d from home.")
        sentences.append(text % {"pawn": pawn + 1, "square": square, "left": HOME - progress})
    return sentences
