"""What a club's owner does. The acts on a locked club are a moderator's too."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Sanction, User
from accounts.models.site import new_invitation_code
from games.clubs import members, naming
from games.clubs.members import State
from games.clubs.models import Claim, Club
from games.matches import admission, revisions
from games.matches.choices import Status
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind

MAX_OWNED = 5
RESENT_WITHIN = timedelta(minutes=1)  # the same form again, this soon, is a second tap
NEEDS_PASSWORD = gettext_lazy("To own a club, first keep your account by adding a password.")


@transaction.atomic
def create(owner_id: int, terms: Mapping[str, Any]) -> Club:
    User.objects.locked(owner_id)
    naming.require_allowed(owner_id, terms)
    admission.require_password(owner_id, str(NEEDS_PASSWORD))
    owned = Club.objects.live().filter(owner=owner_id)
    if same := owned.filter(created_at__gt=timezone.now() - RESENT_WITHIN, **terms).first():
        return same
    if owned.filter(name=terms["name"]).exists():
        raise RefusedError(_("You already own a club with that name. Choose another."))
    if owned.count() >= MAX_OWNED:
        full = _("You own %(limit)d clubs, which is the limit. Give one away, or close it.")
        raise RefusedError(full % {"limit": MAX_OWNED})
    club = Club.objects.create(owner_id=owner_id, **terms)
    club.memberships.create(user_id=owner_id)
    return club


@contextmanager
def own(code: str, user_id: int) -> Iterator[Club]:
    with members.locked(code) as club:
        if club.owner_id != user_id:
            raise RefusedError(_("Only the club’s owner can do that."))
        yield club


def edit(club: Club, terms: Mapping[str, Any]) -> None:
    if terms.get("is_open", club.is_open) != club.is_open:
        _change_door(club)
    if terms.get("name", club.name) != club.name:
        inbox.retitle(terms["name"], [club.code, *club.matches.values_list("code", flat=True)])
    for name, value in terms.items():
        setattr(club, name, value)
    club.save()


def _change_door(club: Club) -> None:
    inside = club.memberships.filter(state=State.MEMBER)
    if club.is_open:
        inside.exclude(user=club.owner_id).update(came_openly=True)
    elif inside.filter(user__name_only=True, came_openly=False).exists():
        raise RefusedError(_("A member has no password, so the club must stay by link."))
    else:  # anyone can now come to the tables that wait in it
        for match in club.matches.filter(status=Status.WAITING).select_for_update(no_key=True):
            match.by_name = True
            revisions.publish(match)


def edit_as_owner(club: Club, terms: Mapping[str, Any]) -> None:
    naming.require_allowed(club.owner_id, terms, club)
    edit(club, terms)


def adopt_zone(club: Club, zone: ZoneInfo) -> None:
    """Only the first, so that the club's months stay put when its owner travels."""
    if not club.zone and Club.objects.filter(pk=club.pk, zone="").update(zone=zone.key):
        club.zone = zone.key


def replace_link(club: Club, seen_key: str) -> None:
    """Only the link that was on the page, so that a second tap does not undo the new one."""
    if seen_key == club.key:
        club.key = new_invitation_code()
        club.save()


def remove(club: Club, user_id: int) -> None:
    """Also one who is only invited. The link then no longer admits them."""
    if user_id == club.owner_id:
        raise RefusedError(_("You cannot remove yourself. First give the club to a member."))
    inbox.lapse(club.code, [Kind.CLUB_INVITED], [user_id])
    if club.state_of(user_id) == State.MEMBER:
        inbox.tell([user_id], Kind.CLUB_REMOVED, club.code, title=club.name)
    theirs = club.memberships.filter(user=user_id)
    Claim.objects.filter(Q(new__in=theirs) | Q(old__in=theirs)).delete()
    theirs.update(state=State.REMOVED)


def hand_over(club: Club, user_id: int) -> None:
    if user_id not in heirs(club):
        raise RefusedError(
            _("The new owner must be a member who has a password, and owns fewer than five clubs.")
        )
    club.owner_id = user_id
    club.save()
    inbox.tell([user_id], Kind.CLUB_GIVEN, club.code, title=club.name)


def heirs(club: Club) -> list[int]:
    """The members who could own it, the earliest to join first."""
    owners = Club.objects.live().values("owner").annotate(count=Count("pk"))
    able = (
        club.members.filter(user__name_only=False, user__is_active=True)
        .exclude(user=club.owner_id)
        .exclude(user__in=Sanction.objects.barring().values("user"))
        .exclude(user__in=owners.filter(count__gte=MAX_OWNED).values("owner"))
    )
    return list(able.order_by("pk").values_list("user", flat=True))


def close(club: Club) -> None:
    """Its matches stay in their players' history."""
    others = club.members.exclude(user=club.owner_id).values_list("user", flat=True)
    inbox.withdraw(club.code, [kind for kind in Kind if kind.page == "club"])
    inbox.tell(others, Kind.CLUB_CLOSED, club.code, title=club.name)
    club.memberships.all().delete()
    club.closed_at, club.description = timezone.now(), ""
    club.save()
