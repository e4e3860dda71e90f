"""The coach's switch, and what static/table/coach.js asks of it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.browsers import address
from games.matches import snapshot
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.reviews import coach
from games.web.board.advice import advise
from games.web.http.match_forms import match_form
from games.web.http.rates import Rate


@match_form
def switch(request: HttpRequest, code: str, user_id: int) -> HttpResponse | None:
    on = request.POST.get("coach") == "on"
    if on and "sure" not in request.POST and coach.would_cost_stars(snapshot.load(code), user_id):
        return redirect(reverse("match", args=[code], query={"ask": "coach"}))
    coach.switch(code, user_id, on)
    if on and "sure" not in request.POST:
        say_it_is_on(request)
    return None


def say_it_is_on(request: HttpRequest) -> None:
    messages.info(request, _("The coach is on. This match gets no accuracy and no stars."))


def hint(request: HttpRequest, code: str, seq: int) -> HttpResponse:
    return _teach(request, code, seq, coach.hint)


def mistake(request: HttpRequest, code: str, seq: int) -> HttpResponse:
    return _teach(request, code, seq, coach.mistake)


@require_safe
@never_cache
def _teach(
    request: HttpRequest,
    code: str,
    seq: int,
    find: Callable[[Snapshot, int | None, int], coach.Lesson | None],
) -> HttpResponse:
    try:
        Rate.COACH.require_room(request.user.pk or address(request))
        lesson = find(snapshot.load(code), request.user.pk, seq)
    except Match.DoesNotExist:
        raise Http404 from None
    except RefusedError as refusal:
        return render(request, "table/coach/says.html", {"refusal": refusal}, status=403)
    if lesson is None:
        return HttpResponse(status=204)
    context = {"advice": advise(*lesson), "played": lesson.played}
    return render(request, "table/coach/says.html", context)
