"""Striking a match from ratings and totals, and putting it back."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches import revisions
from games.matches.choices import Status
from games.matches.errors import RefusedError
from games.ratings import ledger, wins
from games.ratings.models import Totals
from games.tournaments.models import Tournament


@transaction.atomic
def set_void(code: str, void: bool, *, in_play_too: bool = False) -> bool:
    """Say if that is a change. Later matches' ratings follow with `ledger.catch_up`."""
    Totals.locked()
    match = revisions.locked(code)
    if void == bool(match.voided_at):
        return False
    if void and match.status != Status.FINISHED and not in_play_too:
        raise RefusedError(_("Only a finished match can be voided."))
    counted = match.counts
    match.voided_at = timezone.now() if void else None
    revisions.publish(match)
    Tournament.objects.filter(code=match.tournament_code).touch()
    if match.settled_as and match.counts != counted:
        ledger.amend(match.settled_as)
        wins.add(match, -1 if void else 1)
    return True
