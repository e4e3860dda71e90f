"""Paging by cursor: any page costs what the first does, and new rows shift none."""

from typing import Any, NamedTuple

from django.core import signing
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.matches.errors import RefusedError


class Page(NamedTuple):
    rows: list[Any]
    previous: str | None  # cursors
    next: str | None


def cut(rows: QuerySet[Any], key: str, cursor: str | None, size: int, skip: int = 0) -> Page:
    """A page of the rows, highest `key` first. Raises RefusedError for a cursor of another list.

    With no cursor, the page begins after `skip` rows.
    """
    # Signed, so that whatever is read from one is what was put in.
    signer = signing.Signer(salt=f"cursor {rows.model._meta.label} {key}")
    onward = True
    if cursor := (cursor or "").strip():
        try:
            onward, value, pk = signer.unsign_object(cursor)
        except signing.BadSignature:
            damaged = _(
                "That link’s cursor is damaged, or is for another list. Start from the first page."
            )
            raise RefusedError(damaged) from None
        past = "lt" if onward else "gt"
        # The first condition follows from the second, but only it can narrow an index.
        rows = rows.filter(
            Q(**{f"{key}__{past}e": value}),
            Q(**{f"{key}__{past}": value}) | Q(**{f"pk__{past}": pk}),
        )
    start = 0 if cursor else skip
    ordered = rows.order_by(f"-{key}", "-pk")
    found = list((ordered if onward else ordered.reverse())[start : start + size + 1])
    if not found:
        return Page([], None, None)

    def cursor_at(row: Any, onward: bool) -> str:
        return signer.sign_object([onward, str(getattr(row, key)), row.pk])

    shown = found[:size]
    further = cursor_at(shown[-1], onward) if len(found) > size else None
    back = cursor_at(shown[0], not onward) if cursor or start else None
    return Page(shown, back, further) if onward else Page(shown[::-1], further, back)
