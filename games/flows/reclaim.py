"""A club's owner agrees that two members are one person."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Block, Sanction, User
from games.clubs import claims, owning
from games.clubs.models import Claim, Club
from games.flows import succession
from games.matches import admission
from games.matches.errors import RefusedError
from games.matches.models import Seat
from games.notices import inbox
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.tournaments.models import Tournament


def confirm(code: str, owner_id: int, claim_id: int) -> User:
    """Pass on the old account's place in this club, and nothing else. Return who has it now."""
    asked = Claim.objects.filter(pk=claim_id, new__club__code=code)
    with transaction.atomic():
        # Users before their club, in the order of a merge.
        for pair in asked.values_list("old__user", "new__user"):
            User.objects.locked_pair(*pair)
        with owning.own(code, owner_id) as club:
            admission.require_unbarred(owner_id)
            if not (claim := claims.waiting(club).filter(pk=claim_id).first()):
                raise RefusedError(_("That request is no longer waiting."))
            _pass_on(club, claim)
            return claim.new.user


def _pass_on(club: Club, claim: Claim) -> None:
    old, new = claim.old, claim.new
    if _would_evade(club, old.user_id, new.user_id):  # as at a table, the cause is not named
        raise RefusedError(_("That place cannot be passed on now."))
    succession.pass_on(old.user_id, new.user_id, club.pk)
    for rival in claims.waiting(club).filter(old=old).exclude(pk=claim.pk):
        claims.turn_down(club, rival)
    claims.withdraw(club, claim)
    club.memberships.filter(pk=new.pk).update(came_openly=new.came_openly or old.came_openly)
    old.delete()
    Notice.objects.filter(user=old.user_id, key=club.code).delete()  # they lead to its page
    inbox.tell([old.user_id], Kind.PLACE_PASSED, club.code, by=new.user_id, title=club.name)
    inbox.tell([new.user_id], Kind.CLAIM_CONFIRMED, club.code, title=club.name)


def _would_evade(club: Club, old_id: int, new_id: int) -> bool:
    """Sanctions and blocks stay with their account, so its seats must be no way round them."""
    is_sanctioned = Sanction.objects.silencing().filter(user=old_id).exists()
    if is_sanctioned or not admission.may_join(new_id, [old_id]):
        return True
    apart = Block.objects.apart([old_id, new_id])
    unwelcome = apart[old_id] | apart[new_id]
    seats = Seat.objects.filter(match__in=club.matches.open_for(old_id))
    entered = Tournament.objects.open().filter(club=club, entrants__user=old_id)
    return (
        seats.filter(Q(user__in=unwelcome) | Q(guest_of__in=unwelcome)).exists()
        or entered.filter(organiser__in=unwelcome).exists()
    )
