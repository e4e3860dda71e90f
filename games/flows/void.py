"""Striking a match from ratings and totals, and putting it back."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import revisions
from games.matches.choices import Stakes, Status
from games.matches.errors import RefusedError
from games.ratings import ledger, wins
from games.ratings.models import Totals
from games.tournaments.models import Tournament


@transaction.atomic
def set_void(code: str, void: bool, *, in_play_too: bool = False) -> bool:
    """Leave every rating as if the match had never counted, or always. Say if that is a change."""
    Totals.locked()
    match = revisions.locked(code)
    if void == bool(match.voided_at):
        return False
    if void and match.status != Status.FINISHED and not in_play_too:
        raise RefusedError(_("Only a finished match can be voided."))
    match.voided_at = timezone.now() if void else None
    revisions.publish(match)
    Tournament.objects.filter(code=match.tournament_code).touch()
    if match.stakes == Stakes.RATED and match.settled_as:
        ledger.rebuild(since=match.settled_as)
        for winner in match.seats.filter(place=1):
            assert winner.user_id
            wins.recount(winner.user_id)
    return True
