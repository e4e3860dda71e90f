"""Who may play, and with whom."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Block, Sanction, User
from accounts.names import read_alike
from games.matches import statements
from games.matches.errors import RefusedError


def require_unbarred(user_id: int) -> None:
    if not statements.sanctioned([user_id]):
        return
    if sanction := Sanction.objects.barring().filter(user=user_id).first():
        raise RefusedError(sanction.explanation)


def require_unmuted(user_id: int) -> None:
    if sanction := Sanction.objects.silencing().filter(user=user_id).first():
        why = _("For now, you cannot write words that others will read.")
        raise RefusedError(f"{why} {sanction.explanation}")


def require_sayable(user_id: int, words: str, also_taken: Iterable[str] = ()) -> None:
    """For a name of any kind that others will read. One that was taken away is taken from all."""
    require_unmuted(user_id)
    user = User.objects.get(pk=user_id)
    taken = [*user.taken_names, *also_taken]
    if user.sanctions.forbid(words) or any(read_alike(words, name) for name in taken):
        raise RefusedError(_("A moderator has taken that name away. Choose another."))


def require_password(user_id: int, refusal: str) -> None:
    if User.objects.filter(pk=user_id, name_only=True).exists():
        raise RefusedError(refusal)


def may_join(user_id: int, others: Iterable[int | None]) -> bool:
    """Whatever has come between the others since they sat down is no matter here."""
    out = Q(is_active=False) | Q(pk__in=Sanction.objects.barring().values("user"))
    is_apart = not Block.objects.apart_from(user_id).isdisjoint(others)
    return not (is_apart or User.objects.filter(out, pk=user_id).exists())


def require_compatible(user_ids: Iterable[int | None]) -> None:
    """The refusal is the same for every cause, so that it gives away no block or sanction."""
    seated = set(filter(None, user_ids))
    if len(seated) < 2:
        return
    apart = Block.objects.apart(seated)
    out = Q(is_active=False) | Q(pk__in=Sanction.objects.barring().values("user"))
    if any(apart[one] & seated for one in seated) or User.objects.filter(out, pk__in=seated):
        raise RefusedError(_("These players cannot share a table now."))
