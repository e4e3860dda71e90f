from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Block, User
from games.clubs.models import Club
from games.friends import friendships
from games.friends.friendships import Standing
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind
from games.web.friends.presenter import People, Reader
from games.web.http import players
from games.web.http.access import UserRequest, next_page, refuse, signup_required
from games.web.http.rates import Rate


class PrivacyForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["friends_only", "hides_online"]
        labels = {
            "friends_only": gettext_lazy("Only friends can challenge or invite me"),
            "hides_online": gettext_lazy("Hide that I am online"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = True  # so that an older tab saves only what it changed


@require_safe
@never_cache
@signup_required
def page(request: UserRequest) -> HttpResponse:
    user = request.user
    inbox.mark_kinds_read(user.pk, [Kind.FRIEND_ASKED, Kind.FRIEND_ACCEPTED])
    code = code if (code := request.GET.get("match", "")).isascii() and code.isalnum() else ""
    context = {
        "socket": f"/ws/friends/{code}/" if code else "/ws/friends/",
        "people": People.of(Reader(user.pk, code)).render(Block.objects.apart_from(user.pk)),
        "has_club": Club.objects.joined_by(user.pk).exists(),
        "privacy": PrivacyForm(instance=user),
    }
    return render(request, "friends/page.html", context)


@require_POST
@login_required
def set_privacy(request: UserRequest) -> HttpResponse:
    form = PrivacyForm(request.POST)
    if form.is_valid():
        changed = {name: form.cleaned_data[name] for name in form.changed_data}
        User.objects.filter(pk=request.user.pk).update(**changed)
        messages.success(request, _("Your choices are saved."))
    return redirect("friends")


@require_POST
@login_required
def add(request: UserRequest) -> HttpResponse:
    def ask(user_id: int, other_id: int) -> Standing:
        Rate.REQUEST.require_room(user_id)
        return friendships.ask(user_id, other_id)

    return _perform(request, ask)


@require_POST
@login_required
def accept(request: UserRequest) -> HttpResponse:
    return _perform(request, friendships.accept)


@require_POST
@login_required
def remove(request: UserRequest) -> HttpResponse:
    return _perform(
        request, friendships.drop_request if "request" in request.GET else friendships.end
    )


def _perform(request: UserRequest, act: Callable[[int, int], Standing | None]) -> HttpResponse:
    try:
        other = players.picked(request)
        standing = act(request.user.pk, other.pk)
    except RefusedError as refusal:
        return refuse(request, refusal)
    said = {
        Standing.SENT: _("You have asked %(name)s to be your friend."),
        Standing.FRIENDS: _("You and %(name)s are friends."),
        None: _("%(name)s is not on your list of friends."),
    }
    messages.success(request, said[standing] % {"name": other.full_name})
    return HttpResponseRedirect(next_page(request))
