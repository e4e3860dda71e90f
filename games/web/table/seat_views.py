from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.lobby import challenges
from games.matches import seating
from games.web.http import players
from games.web.http.access import next_page
from games.web.http.fields import BOT, GUEST, read
from games.web.http.match_forms import perform, perform_in_place
from games.web.http.rates import Rate

_NO_SEAT = dict.fromkeys(["required", "invalid"], _("There is no such seat."))
_POSITION = forms.IntegerField(error_messages=_NO_SEAT)
_WISH = forms.IntegerField(error_messages=_NO_SEAT, required=False)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    position = request.POST.get("position")
    return perform(request, code, lambda user: seating.join(code, user, read(_WISH, position)))


@require_POST
def sit(request: HttpRequest, code: str) -> HttpResponse:
    position = request.POST.get("position")
    return perform_in_place(
        request, code, lambda user: seating.move(code, user, read(_POSITION, position))
    )


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    """An invitation can be declined on any page, which names itself as `next`."""
    if code in (then := next_page(request)):
        then = reverse("home")
    return perform(request, code, lambda user_id: seating.leave(code, user_id), then=then)


@require_POST
def remove(request: HttpRequest, code: str, seat_id: int) -> HttpResponse:
    return perform_in_place(request, code, lambda host_id: seating.remove(code, host_id, seat_id))


@require_POST
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    return perform(request, code, lambda host_id: seating.cancel(code, host_id))


@require_POST
def add_bot(request: HttpRequest, code: str) -> HttpResponse:
    level = request.POST.get("level")
    return perform(request, code, lambda host_id: seating.add_bot(code, host_id, read(BOT, level)))


@require_POST
def add_guest(request: HttpRequest, code: str) -> HttpResponse:
    name = request.POST.get("name")
    return perform(
        request, code, lambda host_id: seating.add_guest(code, host_id, read(GUEST, name))
    )


@require_POST
def invite(request: HttpRequest, code: str) -> HttpResponse:
    def by(host_id: int) -> None:
        player = players.picked(request)
        Rate.CHALLENGE.require_room(host_id)
        challenges.invite(code, host_id, player)

    return perform(request, code, by)


@require_POST
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    limit = Rate.CHALLENGE.require_room
    return perform(request, code, lambda user_id: challenges.rematch(code, user_id, limit))
