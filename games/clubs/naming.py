"""What a club or a tournament may be called. Others read its name and its description."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, Protocol

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.names import look_alike
from games.matches import admission
from games.matches.errors import RefusedError

WORDS = ("name", "description")


class Named(Protocol):
    taken_names: Any

    def save(self) -> None: ...


def take_names(named: Named, names: Iterable[str]) -> None:
    """For a moderator, on a locked club or tournament."""
    named.taken_names = sorted({*named.taken_names, *filter(None, names)})
    named.save()


def require_allowed(
    user_id: int, terms: Mapping[str, Any], theirs: QuerySet[Any], before: Named | None = None
) -> None:
    """Only new words are checked. A name taken from one of `theirs` is taken from them all."""
    new = [terms[key] for key in WORDS if terms.get(key, "") not in ("", getattr(before, key, ""))]
    if not new:
        return
    admission.require_unmuted(user_id)
    taken = chain.from_iterable(theirs.values_list("taken_names", flat=True))
    if any(look_alike(words, name) for name in taken for words in new):
        raise RefusedError(_("A moderator has taken that name away. Choose another."))
