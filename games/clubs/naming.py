"""What a club or a tournament may be called. Others read its name and its description."""

from collections.abc import Collection, Mapping
from typing import Any, Protocol

from accounts.models import User
from games.matches import admission

WORDS = ("name", "description")


class Named(Protocol):
    taken_names: Any

    def save(self, *, update_fields: list[str]) -> None: ...


def take_names(named: Named, owner_id: int, names: Collection[str]) -> None:
    """For a moderator, on a locked club or tournament. It may change hands, so both keep them."""
    holders: list[Named] = [named, User.objects.locked(owner_id)]
    for holder in holders:
        holder.taken_names = sorted({*holder.taken_names, *filter(None, names)})
        holder.save(update_fields=["taken_names"])


def require_allowed(user_id: int, terms: Mapping[str, Any], before: Named | None = None) -> None:
    """Only new words are checked."""
    for key in WORDS:
        if (words := terms.get(key)) and words != getattr(before, key, ""):
            admission.require_sayable(user_id, words, before.taken_names if before else ())
