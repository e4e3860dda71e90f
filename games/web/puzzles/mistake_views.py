"""A player's own mistakes, each of which comes back until they find the better move."""

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.engine import Move
from games.reviews.models import Mistake
from games.web.board import advice, quiz
from games.web.history import replay


@require_safe
@never_cache
def first(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    if user_id and (address := _address(Mistake.objects.waiting_for(user_id))):
        return redirect(address)
    has_any = user_id and Mistake.objects.of(user_id).exists()
    return render(request, "puzzles/no_mistakes.html", {"has_any": has_any})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def mistake(request: HttpRequest, code: str, at: int) -> HttpResponse:
    assert request.user.pk
    asked = Mistake.objects.of(request.user.pk).filter(seat__match__code=code, at=at)
    if not (shown := asked.first()):
        raise Http404
    course, chances = replay.course(code), dict(shown.options)
    state, move = course.log(at).state, course.entries[at].event
    assert isinstance(move, Move)
    if request.method == "POST":
        verdict = quiz.judge(state, chances, request.POST.get("pawn", ""))
        if verdict and verdict.is_right:
            asked.update(put_right=True)
        return quiz.to_verdict(request)
    waiting = Mistake.objects.waiting_for(request.user.pk)
    others = waiting.exclude(pk=shown.pk)
    context = quiz.context(state, chances, request.GET, move.pawn) | {
        "code": code,
        "at": at,
        "played": advice.asked_pawn(state, str(move.pawn)),
        "any_left": waiting.exists(),
        "next_url": _address(others.filter(pk__lt=shown.pk)) or _address(others),
    }
    return render(request, "puzzles/mistake.html", context)


def _address(mistakes: QuerySet[Mistake]) -> str | None:
    """Of the one that was stored last."""
    found = mistakes.order_by("-pk").values_list("seat__match__code", "at").first()
    return reverse("my_mistake", args=found) if found else None
