from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.lobby import challenges
from games.matches import absence, seating, sizing
from games.web.http import players
from games.web.http.access import next_page
from games.web.http.fields import BOT, COLOR, GUEST, read
from games.web.http.match_forms import match_form, stay
from games.web.http.rates import Rate

_NO_SEAT = dict.fromkeys(["required", "invalid"], _("There is no such seat."))
_POSITION = forms.IntegerField(error_messages=_NO_SEAT)
_WISH = forms.IntegerField(error_messages=_NO_SEAT, required=False)
_AMENDMENTS = forms.IntegerField(required=False)


@match_form
def join(request: HttpRequest, code: str, user_id: int) -> None:
    position = read(_WISH, request.POST.get("position"))
    amendments = read(_AMENDMENTS, request.GET.get("amendments")) or 0
    seating.join(code, user_id, position, amendments, read(COLOR, request.POST.get("color")))


@match_form
def choose_color(
    request: HttpRequest, code: str, user_id: int, seat_id: int
) -> HttpResponse | None:
    seating.choose_color(code, user_id, seat_id, read(COLOR, request.POST.get("color")))
    return stay(request)


@match_form
def add_seat(request: HttpRequest, code: str, host_id: int) -> HttpResponse | None:
    sizing.add_seat(code, host_id, read(_POSITION, request.POST.get("seats")))
    return stay(request)


@match_form
def start(request: HttpRequest, code: str, host_id: int) -> HttpResponse | None:
    sizing.start(code, host_id)
    return stay(request)


@match_form
def sit(request: HttpRequest, code: str, user_id: int) -> HttpResponse | None:
    seating.move(code, user_id, read(_POSITION, request.POST.get("position")))
    return stay(request)


@match_form
def leave(request: HttpRequest, code: str, user_id: int) -> HttpResponse:
    """An invitation can be declined on any page, which names itself as `next`."""
    seating.leave(code, user_id)
    return HttpResponseRedirect(reverse("home") if code in (then := next_page(request)) else then)


@match_form
def remove(request: HttpRequest, code: str, host_id: int, seat_id: int) -> HttpResponse | None:
    seating.remove(code, host_id, seat_id)
    return stay(request)


@match_form
def cancel(request: HttpRequest, code: str, host_id: int) -> None:
    seating.cancel(code, host_id)


@match_form
def add_bot(request: HttpRequest, code: str, host_id: int) -> None:
    seating.add_bot(code, host_id, read(BOT, request.POST.get("level")))


@match_form
def add_guest(request: HttpRequest, code: str, host_id: int) -> None:
    seating.add_guest(code, host_id, read(GUEST, request.POST.get("name")))


@match_form
def invite(request: HttpRequest, code: str, host_id: int) -> None:
    player = players.picked(request)
    Rate.CHALLENGE.require_room(host_id)
    challenges.invite(code, host_id, player)


@match_form
def auto_roll(request: HttpRequest, code: str, user_id: int) -> HttpResponse | None:
    absence.set_auto_roll(user_id, request.POST.get("auto_roll") == "on")
    return stay(request)
