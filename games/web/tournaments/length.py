"""How long the tournament on a form is likely to take."""

from typing import NamedTuple

from games.lobby import duration
from games.tournaments import draw
from games.tournaments.forms import TermsForm
from games.tournaments.models import Format

PLAYERS = 16  # for whom it is worked out
# A round lasts as long as its slowest table, which of several takes about this many usual lengths.
SLOWEST = 1.6
TO_GATHER_MINUTES = 1


class Length(NamedTuple):
    match: int
    players: int
    whole: int | None  # None for an arena, which has its own


def of(form: TermsForm) -> Length | None:
    """Of a cleaned form. None while the choices that it depends on are not valid."""
    given = form.cleaned_data
    if not {"format", "seats", "preset"} <= given.keys():
        return None
    match, rounds = duration.minutes(form.rules(), given["seats"]), given.get("rounds")
    if given["format"] == Format.KNOCKOUT:
        rounds = len(draw.knockout_tables(PLAYERS, given["seats"]))
    return Length(match, PLAYERS, rounds and round(rounds * (SLOWEST * match + TO_GATHER_MINUTES)))
