from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.matches.models import Match
from games.web.presenters import listing

PAGE_SIZE = 25


@require_safe
def finished(request: HttpRequest) -> HttpResponse:
    matches = Match.objects.history_for(request.user.pk).with_players()
    page = Paginator(matches, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "rows": listing.rows(page, request.user.pk)}
    return render(request, "history.html", context)
