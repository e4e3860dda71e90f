"""A name is held by whatever is cached, so a new one must outdate that."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches import admission, revisions
from games.matches.errors import RefusedError
from games.tournaments.models import Entrant, Tournament


@transaction.atomic
def choose_name(user_id: int, name: str) -> None:
    user = _locked(user_id)
    admission.require_sayable(user_id, name)
    set_names(user, user.username, name)


@transaction.atomic
def keep_account(user_id: int, handle: str, password: str) -> User:
    """Give a name-only account its password. It has been seen by its handle, which may change."""
    user = _locked(user_id)
    if user.name_only:
        if handle != user.username:
            admission.require_sayable(user_id, handle)
        user.display_name, user.username = user.plain_name, handle
        user.set_password(password)
        user.save()
        refresh(user_id)
    return user


def _locked(user_id: int) -> User:
    if (user := User.objects.locked(user_id)).closed_at:
        raise RefusedError(_("That account is closed."))
    return user


def set_names(user: User, handle: str, name: str) -> None:
    """Of one who is locked."""
    user.username, user.display_name = handle, "" if name == handle else name
    user.save(update_fields=["username", "display_name"])
    refresh(user.pk)


def refresh(user_id: int) -> None:
    """Call it in the transaction that changes the name."""
    revisions.refresh_player(user_id)
    entered = Entrant.objects.filter(user=user_id).values("tournament")
    Tournament.objects.filter(Q(organiser=user_id) | Q(pk__in=entered)).touch()
