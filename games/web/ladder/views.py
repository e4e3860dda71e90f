"""The ladder's page, and starting a try at one of its rungs."""

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.achievements import ladder
from games.engine import PRESETS
from games.flows.settle import settle
from games.lobby import duration
from games.matches.choices import ANIMALS, BotLevel, Preset, Status
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.web.http import newcomers
from games.web.http.access import refuse
from games.web.http.fields import read

CHARACTERS = {
    BotLevel.CHICK: _("Moves any pawn, without thinking."),
    BotLevel.HORSE: _("Runs ahead with a single pawn."),
    BotLevel.DUCK: _("Keeps all its pawns close together."),
    BotLevel.TURTLE: _("Hides on safe squares."),
    BotLevel.RHINO: _("Builds blockades."),
    BotLevel.WOLF: _("Hunts your pawns."),
    BotLevel.CROCODILE: _("Lies in wait behind you."),
    BotLevel.EAGLE: _("Sees everything."),
}
_BOT = forms.TypedChoiceField(
    choices=[(bot, bot) for bot in ANIMALS], coerce=BotLevel, required=False, empty_value=None
)
_RULES = forms.TypedChoiceField(
    choices=[(one, one) for one in ladder.RULES], coerce=Preset, required=False, empty_value=None
)


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    climb, begun = ladder.climb_of(user_id), ladder.in_play(user_id) if user_id else {}
    rungs = [(rung, CHARACTERS[rung.bot], begun.get(rung.bot)) for rung in climb.rungs]
    context = {
        "climb": climb,
        "passed": rungs[: climb.passed],
        "ahead": rungs[climb.passed :],
        "presets": [(one, duration.minutes(PRESETS[one], 2, bots=1)) for one in ladder.RULES],
        "last_rules": ladder.last_rules(user_id) if user_id else None,
        "star_accuracies": ladder.STAR_ACCURACIES,
        "newcomer": newcomers.blank_form(request),
    }
    return render(request, "ladder/page.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    if (user_id := request.user.pk) is None:
        return redirect_to_login(reverse("ladder"))
    # A result is shown a moment before it counts, and offers the rung that it will open.
    ended = Match.objects.with_seat_of(user_id).filter(on_ladder=True, status=Status.FINISHED)
    for code in ended.filter(settled_as=None).values_list("code", flat=True):
        settle(code)
    try:
        bot, rules = read(_BOT, request.POST.get("bot")), read(_RULES, request.POST.get("preset"))
        return redirect(ladder.start(user_id, bot, rules))
    except RefusedError as refusal:
        return refuse(request, refusal, reverse("ladder"))
