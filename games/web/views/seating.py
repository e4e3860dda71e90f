from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.matches import seating
from games.web.forms import TableForm
from games.web.views.acts import perform


def new_table(request: HttpRequest) -> HttpResponse:
    if request.user.pk is None:
        # Most visitors here are new, and the sign-up page links to the login.
        return redirect_to_login(request.path, "account_signup")
    form = TableForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "new_table.html", {"form": form})
    seats, visibility = form.cleaned_data["seats"], form.cleaned_data["visibility"]
    return redirect(seating.open_table(request.user.pk, form.chosen_rules(), seats, visibility))


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    return perform(request, code, lambda user_id: seating.join(code, user_id))


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    return perform(request, code, lambda user_id: seating.leave(code, user_id), then="home")


@require_POST
def remove(request: HttpRequest, code: str, user_id: int) -> HttpResponse:
    return perform(request, code, lambda host_id: seating.remove(code, host_id, user_id))


@require_POST
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    return perform(request, code, lambda host_id: seating.cancel(code, host_id))
