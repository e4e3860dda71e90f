from secrets import token_urlsafe
from typing import cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import zones
from accounts.models import Block, Sanction
from games.lobby import overview, pairing
from games.web.board import diagrams
from games.web.http import newcomers
from games.web.http.access import password_required, signup_required
from games.web.lobby import alone
from games.web.lobby.forms import QueueForm
from games.web.lobby.presenter import Lobby, Own, nearest, read_circles, render_near
from games.web.lobby.queue import describe, fullest, names, place_now, render_busy, render_waiting


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    if user_id is None:
        welcome = {"board": diagrams.showcase(), "newcomer": newcomers.blank_form(request)}
        return render(request, "lobby/welcome.html", welcome)
    read, apart = overview.read(), Block.objects.apart_from(user_id)
    near = nearest(read_circles([user_id])[user_id], read, apart)
    context = {
        "socket": "/ws/lobby/",
        "near": render_near(near),
        "waiting": render_waiting(names(read.queues, apart)),
        "own": Own.of(user_id).render(),
        "regions": Lobby(read).regions(user_id, apart, near),
        "sanction": Sanction.objects.barring().filter(user=user_id).first(),
        **alone.context(user_id, zones.of_viewer(request)),
    }
    return render(request, "lobby/page.html", context)


@require_safe
@never_cache
@signup_required
@password_required(pairing.NEEDS_PASSWORD)
def choose_queue(request: HttpRequest) -> HttpResponse:
    queues = names(pairing.queues(), Block.objects.apart_from(cast(int, request.user.pk)))
    form = QueueForm(request.GET if "seats" in request.GET else None, fullest(queues))
    if form.is_valid():
        return redirect("queue", form.cleaned_data["seats"], form.cleaned_data["preset"])
    context = {"socket": "/ws/pairing/", "form": form, "busy": render_busy(queues)}
    return render(request, "lobby/queue/choose.html", context)


@require_safe
@never_cache
@signup_required
@password_required(pairing.NEEDS_PASSWORD)
def queue(request: HttpRequest, lineup: str, preset: str) -> HttpResponse:
    """The page's socket does the queueing."""
    if not (pool := pairing.find(lineup, preset)):
        raise Http404
    user_id = cast(int, request.user.pk)
    if match := pairing.paired_match(user_id):
        messages.error(request, _("Finish or resign this match before you play online again."))
        return redirect(match)
    context = {
        "socket": f"/ws{request.path}",
        "pool": describe(pool),
        "place": place_now(user_id),
        "key": token_urlsafe(),
    }
    return render(request, "lobby/queue/page.html", context)


@require_POST
def leave_queue(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    if user_id is None:
        return redirect("home")
    pairing.leave(user_id)
    if match := pairing.paired_match(user_id):
        messages.info(request, _("Your match began just before you left the queue."))
        return redirect(match)
    return redirect("home")
