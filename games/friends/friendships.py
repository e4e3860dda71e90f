"""Becoming friends, and ceasing to be. Each act can be done twice unharmed."""

from enum import StrEnum, auto

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Block, User
from games.friends.models import Friendship
from games.matches import admission
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind
from games.notices.models import Notice

MAX_FRIENDS = 500  # counting the requests that one has sent


class Standing(StrEnum):
    NONE = auto()
    SENT = auto()
    RECEIVED = auto()
    FRIENDS = auto()


def standing(user_id: int, other_id: int) -> Standing:
    if not (row := Friendship.objects.between(user_id, other_id).first()):
        return Standing.NONE
    if row.accepted:
        return Standing.FRIENDS
    return Standing.SENT if row.user_id == user_id else Standing.RECEIVED


@transaction.atomic
def ask(user_id: int, other_id: int) -> Standing:
    """To ask one who has asked you is to accept."""
    if user_id == other_id:
        raise RefusedError(_("That is your own name."))
    other = User.objects.locked_pair(user_id, other_id)[other_id]
    now = standing(user_id, other_id)
    if now in (Standing.SENT, Standing.FRIENDS):
        return now
    admission.require_unbarred(user_id)
    if not (other.is_active and other.can_log_in) or other_id in Block.objects.apart_from(user_id):
        raise RefusedError(_("You cannot add this player now."))  # the cause is not named
    if Friendship.objects.filter(user=user_id).count() >= MAX_FRIENDS:
        full = _("You have %(limit)d friends and requests, which is the limit. Remove one first.")
        raise RefusedError(full % {"limit": MAX_FRIENDS})
    Friendship.objects.create(user_id=user_id, friend_id=other_id)
    if now == Standing.NONE:
        # Only once while the notice is kept, or asking again would be a way to pester.
        if not Notice.objects.filter(user=other_id, kind=Kind.FRIEND_ASKED, by=user_id).exists():
            inbox.tell([other_id], Kind.FRIEND_ASKED, f"user-{user_id}", by=user_id)
        return Standing.SENT
    Friendship.objects.between(user_id, other_id).update(accepted=True)
    inbox.mark_read(user_id, f"user-{other_id}")
    inbox.tell([other_id], Kind.FRIEND_ACCEPTED, f"user-{user_id}", by=user_id)
    return Standing.FRIENDS


@transaction.atomic
def accept(user_id: int, other_id: int) -> Standing:
    """Unlike `ask`, it sends no request of its own if theirs is gone."""
    User.objects.locked_pair(user_id, other_id)
    if standing(user_id, other_id) not in (Standing.RECEIVED, Standing.FRIENDS):
        raise RefusedError(_("That request has been taken back."))
    return ask(user_id, other_id)


@transaction.atomic
def drop_request(user_id: int, other_id: int) -> Standing | None:
    """Decline or take back. An old page must not end what has become a friendship since."""
    User.objects.locked_pair(user_id, other_id)
    if standing(user_id, other_id) == Standing.FRIENDS:
        return Standing.FRIENDS
    end(user_id, other_id)
    return None


@transaction.atomic
def end(user_id: int, other_id: int) -> None:
    """A friendship, or a request for one. The other is not told."""
    User.objects.locked_pair(user_id, other_id)
    Friendship.objects.between(user_id, other_id).delete()
    inbox.mark_read(user_id, f"user-{other_id}")
    inbox.mark_read(other_id, f"user-{user_id}")
