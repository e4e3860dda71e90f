"""What an outsider gets from a site that is for "Just my people": only what is listed here.

Sockets and polls go round middleware. games/web/live/consumer.py turns outsiders away there.
"""

from contextlib import suppress
from http import HTTPStatus
from typing import cast
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from accounts.context import is_outside, note_link, site_of
from accounts.forms import INVITATION_UNUSABLE, usable_invitation
from games.matches.models import Match
from games.tournaments.models import Tournament
from games.web.http import newcomers
from games.web.http.access import next_page
from games.web.private import guestbook, links, porches
from runtime import outages

# Routes, by name. None of them makes a player's account, or shows anyone without a secret.
OPEN = {
    # What a page, a browser or a monitor needs.
    *("healthz", "favicon", "manifest", "worker", "offline", "current_alerts"),
    *("language", "privacy", "propose_handle"),
    # Ways back into an account.
    *("account_login", "account_logout", "account_inactive", "go_back", "arrive_by_link"),
    *("recover", "account_confirm_email", "account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
    # They only lead to a link, which comes here in its turn.
    *("find_table", "tidy_match", "tidy_tournament"),
    # Each has a secret of its own.
    *("screen", "first_run", "first_run_link"),
}
# What a banned player keeps besides.
FOR_THE_BANNED = {"appeal", "my_data", "my_matches", "close_account"}


class PrivateSiteMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        """None lets the view answer."""
        route = request.resolver_match
        try:
            if not route or route.view_name in OPEN:
                return None
            if site_of(request).is_private:
                vars(request)["private_user_id"] = request.user.pk
            return _meet(request, route) if is_outside(request) else None
        except outages.ERRORS as error:  # Django tells OutageMiddleware only of a view's
            return outages.refuse(request, error)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if user_id := vars(request).get("private_user_id"):
            guestbook.sign(request, response, user_id)
        # A proxy that ignores cookies would give a player's download to whoever asks next.
        if request.resolver_match and request.resolver_match.view_name not in OPEN:
            response.setdefault("Cache-Control", "private")
        return response


def _meet(request: HttpRequest, route: ResolverMatch) -> HttpResponse | None:
    if request.user.is_authenticated:
        is_kept = route.view_name in FOR_THE_BANNED
        return None if is_kept else _shut(request, "private/banned.html")
    if guestbook.has_a_banned_account(request):
        # No link will do, since the banned player may know it.
        is_invited = route.view_name == "account_signup" and _is_invited(request)
        return None if is_invited else _front_door(request, needs_admin=True)
    if route.view_name == "account_signup":
        return _meet_at_sign_up(request)
    if not (found := links.leads_to(route)):
        # A first tap may have taken the last seat, and so have ended the link.
        is_second_tap = route.view_name in links.ROUTES and newcomers.is_resent(request)
        return None if is_second_tap else _front_door(request)
    note_link(request)
    # Their own pages would show much more than an invitation needs. A club's link does not.
    if route.view_name == "match":
        return porches.of_table(request, cast(Match, found))
    if route.view_name == "tournament":
        return porches.of_tournament(request, cast(Tournament, found))
    return None


def _meet_at_sign_up(request: HttpRequest) -> HttpResponse | None:
    """It takes a link to go back to, or else an admin's invitation.

    The form would check that too, but would also tell anyone which names are taken.
    """
    with suppress(Resolver404):
        if links.leads_to(resolve(urlsplit(next_page(request)).path)):
            note_link(request)
            return None
    return None if _is_invited(request) else _front_door(request)


def _is_invited(request: HttpRequest) -> bool:
    typed = (request.POST if request.method == "POST" else request.GET).get("invitation", "")
    if usable_invitation(typed):
        return True
    if typed:
        messages.error(request, INVITATION_UNUSABLE)
    return False


def _front_door(request: HttpRequest, **context: object) -> HttpResponse:
    return _shut(request, "private/front_door.html", **context)


@never_cache
def _shut(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    """The same for what is there and what is not."""
    if request.method not in ("GET", "HEAD"):
        return redirect("home")
    status = HTTPStatus.OK if request.path == "/" else HTTPStatus.FORBIDDEN
    return render(request, template, context, status=status)
