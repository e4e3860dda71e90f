"""What an account and a browser keep of each other, whichever page logged them in or was opened."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse

from accounts import browsers, languages, name_only
from accounts.models import User
from runtime import outages

View = Callable[[HttpRequest], HttpResponse]


def middleware(get_response: View) -> View:
    def noted(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # What has not asked who is there must still cost no query.
        if request.session.accessed and response.status_code < 400:
            with suppress(*outages.ERRORS):
                if isinstance(user := request.user, User):
                    _note(request, response, user)
        return response

    return noted


def _note(request: HttpRequest, response: HttpResponse, user: User) -> None:
    languages.adopt_choice(request, response, user)
    if user.name_only:
        name_only.note_visit(request, user)
    elif request.method == "POST":
        browsers.remember(request, response, user)
