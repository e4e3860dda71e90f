"""Who is asking, and how."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from accounts.models import User
from games.notices.models import Subscription
from games.web.http.players import NamesakesError
from runtime import network

# Most visitors here are new, and the sign-up page links to the login.
signup_required = login_required(login_url="account_signup")

_View = Callable[..., HttpResponse]


class UserRequest(HttpRequest):
    """The type of a request that has passed `login_required`."""

    user: User


def password_required(why: object) -> Callable[[_View], _View]:
    """Send a name-only account to be kept, and then back here."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def checked(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
            if getattr(request.user, "name_only", False):
                messages.info(request, str(why))
                return redirect_to_login(request.get_full_path(), "keep_account")
            return view(request, *args, **kwargs)

        return checked

    return decorate


def next_page(request: HttpRequest) -> str:
    """The page of this site that `next` names, or else home."""
    named = request.POST.get("next") or request.GET.get("next", "")
    return named if url_has_allowed_host_and_scheme(named, allowed_hosts=None) else reverse("home")


def refuse(request: HttpRequest, why: object, back: str = "") -> HttpResponse:
    """A page that asked by htmx stays as it is, and so keeps what was typed."""
    if isinstance(why, NamesakesError):
        template = "http/namesakes.html" if is_htmx(request) else "http/namesakes_page.html"
        context = {"question": str(why), "namesakes": why.namesakes, "next": next_page(request)}
        return render(request, template, context)
    if is_htmx(request):
        return render(request, "live/notice.html", {"notice": str(why)})
    messages.error(request, str(why))
    return HttpResponseRedirect(back or next_page(request))


def is_htmx(request: HttpRequest) -> bool:
    return bool(HtmxDetails(request))


def in_browser(request: HttpRequest, content_type: str) -> bool:
    """Whether a person has followed a link to a file of this type. If not, a program wants it."""
    return request.get_preferred_type([content_type, "text/html"]) == "text/html"


def should_offer_alerts(request: HttpRequest) -> bool:
    """Whether this browser might take pushes, and has not. They need HTTPS, or localhost."""
    may = request.is_secure() or network.is_local(split_domain_port(request.get_host())[0])
    return may and not Subscription.objects.filter(session_key=request.session.session_key).exists()
