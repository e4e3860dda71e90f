"""A member with a new phone says which earlier member they are. An act takes a locked club."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Block, User
from games.clubs.models import Claim, Club, Membership
from games.matches import admission
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind


def namesakes(club: Club, user: User) -> list[Membership]:
    """Those whom this member may say that they are. The list of members shows each of them too.

    The owner may not, since they would be the judge of it.
    """
    if user.pk == club.owner_id:
        return []
    own = club.members.filter(user=user).values("pk")
    refused = Claim.objects.filter(new__in=own, refused=True).values("old")
    earlier = club.members.filter(pk__lt=own, user__name_only=True, user__is_active=True)
    alike = [
        one
        for one in earlier.exclude(pk__in=refused).select_related("user").order_by("pk")
        if _is_like(one.user.plain_name, user.plain_name)
    ]
    apart = Block.objects.apart_from(user.pk) if alike else set()
    return [one for one in alike if one.user_id not in apart]


def _is_like(one: str, other: str) -> bool:
    """Another phone has another keyboard, and people forget which emoji they chose."""
    return names.read_alike(names.key(one), names.key(other)) or names.read_alike(one, other)


def waiting(club: Club) -> QuerySet[Claim]:
    claims = Claim.objects.waiting().filter(new__club=club)
    return claims.select_related("new__user", "old__user").order_by("pk")


def concerns(claim: Claim, owner_id: int, user_id: int) -> bool:
    """Whether this member may see it, and refuse it."""
    return user_id in (owner_id, claim.new.user_id, claim.old.user_id)


def make(club: Club, user: User, old_id: int) -> None:
    """It takes the place of any other that they have waiting."""
    admission.require_unbarred(user.pk)
    if not (old := next((one for one in namesakes(club, user) if one.user_id == old_id), None)):
        raise RefusedError(_("You cannot ask for that member’s place."))
    new = club.members.get(user=user)
    for other in waiting(club).filter(new=new).exclude(old=old):
        withdraw(club, other)
    if Claim.objects.get_or_create(new=new, old=old)[1]:
        inbox.tell([club.owner_id], Kind.CLAIMED, club.code, by=user.pk, title=club.name)
        inbox.tell([old_id], Kind.CLAIMED_YOURS, club.code, by=user.pk, title=club.name)


def refuse(club: Club, user_id: int, claim_id: int) -> None:
    """By the owner, or by the member whose place it is. Its own maker takes it back."""
    claim = waiting(club).filter(pk=claim_id).first()
    if not (claim and concerns(claim, club.owner_id, user_id)):
        raise RefusedError(_("That request is no longer waiting."))
    if user_id == claim.new.user_id:
        withdraw(club, claim)
    else:
        turn_down(club, claim)


def withdraw(club: Club, claim: Claim) -> None:
    claim.delete()
    _stop_calling(club, claim)


def turn_down(club: Club, claim: Claim) -> None:
    claim.refused = True
    claim.save()
    _stop_calling(club, claim)
    inbox.tell([claim.new.user_id], Kind.CLAIM_REFUSED, club.code, title=club.name)


def _stop_calling(club: Club, claim: Claim) -> None:
    if not waiting(club).filter(old=claim.old).exists():
        inbox.lapse(club.code, [Kind.CLAIMED_YOURS], [claim.old.user_id])
    if not waiting(club).exists():
        inbox.lapse(club.code, [Kind.CLAIMED])
