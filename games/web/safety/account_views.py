"""The pages of one's own account that concern play: appeals and blocks."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.names import isolate
from games.flows import block, sanction
from games.people import sight
from games.web.http.access import UserRequest
from games.web.http.fields import refusal_on
from games.web.safety.forms import AppealForm


@login_required
def appeal(request: UserRequest, sanction_id: int) -> HttpResponse:
    against = get_object_or_404(request.user.sanctions, pk=sanction_id)
    form = AppealForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_on(form):
            sanction.appeal(against, form.cleaned_data["appeal"])
            messages.success(request, _("Your appeal is sent. The answer will appear here."))
            return redirect("notices")
    return render(request, "safety/appeal.html", {"form": form, "sanction": against})


@require_safe
@login_required
def blocks(request: UserRequest) -> HttpResponse:
    blocked = request.user.blocks.select_related("blocked").order_by("-pk")
    return render(request, "safety/blocks.html", {"blocks": blocked})


@require_POST
def set_block(request: HttpRequest, name: str) -> HttpResponse:
    if request.user.pk is None:
        return redirect_to_login(reverse("player", args=[name]))
    other = sight.find(request.user, name)
    if other is None:  # they have closed their account, or been renamed, since the page was drawn
        messages.error(request, _("No player is called %(name)s now.") % {"name": isolate(name)})
        return redirect("blocks")
    if other == request.user:
        messages.error(request, _("You cannot block yourself."))
    elif request.POST.get("block") == "off":
        block.unblock(request.user.pk, other.pk)
        messages.success(request, _("You have unblocked %(name)s.") % {"name": other.full_name})
    elif other.closed_at:
        messages.error(request, _("That account is closed, so it cannot reach you."))
    else:
        block.block(request.user.pk, other.pk)
        messages.success(request, _("You have blocked %(name)s.") % {"name": other.full_name})
    return redirect("blocks" if other.closed_at else other)
