from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.models import Match
from games.web.presenters import board, listing

PAGE_SIZE = 25


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    if user_id is None:
        return render(request, "welcome.html", {"board": board.draw(board.SHOWCASE)})
    matches = Match.objects.open_for(user_id).with_players()
    return render(request, "home.html", {"rows": listing.rows(matches, user_id)})


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    matches = Match.objects.history_for(request.user.pk).with_players()
    page = Paginator(matches, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "rows": listing.rows(page, request.user.pk)}
    return render(request, "history.html", context)
