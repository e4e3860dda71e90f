from typing import Any

from django.core.paginator import InvalidPage, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.ratings.models import ACTIVE_FOR, PROVISIONAL_MATCHES, Rating
from games.ratings.rankings import Kind
from games.web.history.filters import RankingsFilter

PAGE_SIZE = 25


@require_safe
def rankings(request: HttpRequest) -> HttpResponse:
    form = RankingsFilter(request.GET)
    context: dict[str, Any] = {"form": form, "problems": form.problems()}
    if form.is_valid():
        board = form.chosen_board()
        search, sought = form.cleaned_data["search"], form.cleaned_data["player"]
        pages = Paginator(board.search(search), PAGE_SIZE)
        first_shown = board.rows_before(sought) // PAGE_SIZE + 1 if sought else 1
        try:
            page = pages.page(request.GET.get("page", "").strip() or first_shown)
        except InvalidPage:
            no_such = _("The pages go from 1 to %(last)d. Here is the first.")
            context["problems"], page = [no_such % {"last": pages.num_pages}], pages.page(1)
        context |= {
            "board": board,
            "page": page,
            "sought": sought,
            "ranked": board.rank(list(page)),
        }
        if user_id := request.user.pk:
            context["mine"] = board.place_of(user_id)
            if board.by_rating and not context["mine"]:
                context["resting"] = Rating.objects.filter(user=user_id, pool=board.kind).first()
    context |= {
        "kind": form.cleaned_data.get("board"),
        "pools": [Kind.DUEL, Kind.MULTI, Kind.TEAMS],
        "periods": [Kind.WEEK, Kind.MONTH, Kind.ALL],
        "provisional_matches": PROVISIONAL_MATCHES,
        "active_days": ACTIVE_FOR.days,
    }
    return render(request, "history/rankings/page.html", context)
