"""Closing one's account, after reading what that does to others."""

from contextlib import suppress
from typing import Any, NamedTuple

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import CloseAccountForm
from accounts.models import User
from games.clubs import owning
from games.clubs.models import Club
from games.flows import bequests, close_account
from games.matches.errors import RefusedError
from games.web.http.access import UserRequest
from games.web.http.rates import Rate, too_many

# Apart, or a page that found no heir would still close a club that has one by now.
CLOSE, NO_HEIR = "close", "no_heir"


class Bequest(NamedTuple):
    club: Club
    field: forms.BoundField


class WillForm(forms.Form):
    """A field for each club, so that none closes on its members unless the page said it would."""

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.bequests = []
        for club in bequests.owned(user.pk):
            ids = owning.heirs(club)
            users = User.objects.in_bulk(ids)
            heirs = [(pk, users[pk].full_name) for pk in ids]
            self.fields[club.code] = forms.ChoiceField(
                choices=[*heirs, (CLOSE if ids else NO_HEIR, _("Close the club"))],
                required=not ids and club.members.count() > 1,
                widget=forms.Select if ids else forms.HiddenInput,
            )
            self.bequests.append(Bequest(club, self[club.code]))

    def will(self) -> bequests.Will:
        chosen = self.cleaned_data.items()
        return {code: int(heir) if heir.isdigit() else None for code, heir in chosen if heir}


@never_cache
@login_required
def close(request: UserRequest) -> HttpResponse:
    user = request.user
    sent = request.POST if request.method == "POST" else None
    if sent is not None and (seconds := Rate.PASSWORD.wait(user.pk)):
        return too_many(request, seconds)
    form, will = CloseAccountForm(sent, user), WillForm(sent, user)
    if form.is_valid() and will.is_valid():
        with suppress(RefusedError):  # the page says why
            close_account.close_account(user, will.will())
            auth.logout(request)
            messages.success(request, _("Your account is closed. Thank you for playing."))
            return redirect("home")
    planned = bequests.planned(user.pk)
    context = {
        "form": form,
        "will": will,
        "is_last_admin": User.objects.is_last_admin(user.pk),
        "passed_on": planned.exclude(club=None),
        "cancelled": planned.filter(club=None),
    }
    return render(request, "account/close.html", context)
