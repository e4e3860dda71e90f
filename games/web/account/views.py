"""How a player appears to others: their name and their avatar."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import aside
from accounts.forms import DisplayNameForm
from accounts.models import User
from accounts.models.avatars import Avatar
from games.flows import rename
from games.matches import revisions
from games.web.http.access import UserRequest
from games.web.http.fields import refusal_on
from games.web.http.rates import Rate


@login_required
def overview(request: UserRequest) -> HttpResponse:
    form = DisplayNameForm(request.POST or None, initial={"name": request.user.plain_name})
    if form.is_valid():
        with refusal_on(form, "name"):
            if form.has_changed():
                Rate.NAME.require_room(request.user.pk)
                rename.choose_name(request.user.pk, form.cleaned_data["name"])
            messages.success(request, _("Your name is saved."))
            return redirect("account")
    context = {"form": form, "mail": settings.MAIL_CONFIGURED, "avatars": list(Avatar)}
    return render(request, "account/overview.html", context | {"aside": aside.accounts(request)})


@require_POST
@login_required
@transaction.atomic
def choose_avatar(request: UserRequest) -> HttpResponse:
    if (avatar := request.POST.get("avatar", "").strip().lower()) in Avatar.values:
        User.objects.filter(pk=request.user.pk).update(avatar=avatar)
        revisions.refresh_player(request.user.pk)
    else:
        messages.error(request, _("There is no such avatar. Pick one of these."))
    return redirect("account")
