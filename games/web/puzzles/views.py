"""The shipped puzzles, one after another. Nothing is stored about these."""

import random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.puzzles import catalogue
from games.web.board import quiz
from games.web.puzzles.picking import PickForm


@require_safe
def any_puzzle(request: HttpRequest) -> HttpResponse:
    """A random one to begin with, so that each visit has new ones."""
    form = PickForm(request.GET)
    if not form.is_valid():
        return render(request, "puzzles/none.html", {"pick": form})
    return redirect(reverse("puzzle", args=[random.choice(form.puzzles).number], query=form.chosen))


@require_safe
def puzzle(request: HttpRequest, number: int) -> HttpResponse:
    if not (shown := catalogue.everything().get(number)):
        raise Http404
    form = PickForm(request.GET)
    if not form.is_valid():
        return render(request, "puzzles/none.html", {"pick": form})
    alike = form.puzzles
    following = next((one for one in alike if one.number > number), alike[0])
    asked = request.GET.get("pawn", "")
    context = quiz.context(shown.state, shown.chances, asked, shown.tempting) | {
        "number": number,
        "level": shown.level.label,
        "theme_name": shown.theme.label,
        "pick": form,
        "next_url": reverse("puzzle", args=[following.number], query=form.chosen),
    }
    return render(request, "puzzles/puzzle.html", context)
