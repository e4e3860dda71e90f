from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import push_url

from accounts import zones
from games.matches.errors import RefusedError
from games.web.board import listing
from games.web.history.filters import HistoryFilter
from games.web.http import paging

PAGE_SIZE = 25


@require_safe
def finished(request: HttpRequest) -> HttpResponse:
    form = HistoryFilter(request.GET, request.user)
    cursor = request.GET.get("cursor")
    page, problems = paging.Page([], None, None), form.problems()
    if not problems:
        try:
            found = form.matches(request.user.pk, zones.of_viewer(request))
            page = paging.cut(found, "ended_at", cursor, PAGE_SIZE)
        except RefusedError as refusal:
            problems = [str(refusal)]
    context = {
        "form": form,
        "is_only_mine": form.names_only(request.user),
        "problems": problems,
        "page": page,
        "rows": listing.rows(page.rows, request.user.pk),
    }
    response = render(request, "history/list.html", context)
    # An address worth sharing, without the filters that were left empty.
    address = request.build_absolute_uri(f"{request.path}?{form.query}")
    is_new = address != request.headers.get("HX-Current-URL")
    return response if cursor else push_url(response, address if is_new else False)
