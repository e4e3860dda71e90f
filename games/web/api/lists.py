"""What the API's lists have in common."""

from typing import Any

from django.http import HttpRequest

from games.matches.errors import RefusedError
from games.web.api.schemas.common import Paging
from games.web.http import paging


def refuse_unknown(request: HttpRequest, query: Paging) -> None:
    """A mistyped filter would otherwise give everything."""
    known = type(query).model_fields
    for name in request.GET:
        if name not in known:
            raise RefusedError(f"There is no parameter {name[:40]!r}. Use {', '.join(known)}.")


def paged(request: HttpRequest, page: paging.Page, results: list[Any]) -> dict[str, Any]:
    def link(cursor: str | None) -> str | None:
        query = request.GET.copy()
        query["cursor"] = cursor or ""
        return cursor and request.build_absolute_uri(f"?{query.urlencode()}")

    return {"next": link(page.next), "previous": link(page.previous), "results": results}
