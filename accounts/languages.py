"""Which language someone reads: their account's, the one chosen on a device, or a browser's."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts.models import User
from runtime import outages

# Programs read the first two. Django's own admin is not whole in all of the site's languages.
IN_ENGLISH = ("/api/", "/healthz", "/admin/")
# A visitor's own choice. The device's cookie will not do, since it may be the last player's.
CHOICE_COOKIE, CHOICE_LASTS = "chosen_language", timedelta(hours=1)

View = Callable[[HttpRequest], HttpResponse]


def offered(code: str | None) -> str:
    """The site's language for a code such as `UR-pk`, or nothing if it has none."""
    with suppress(LookupError):
        return translation.get_supported_language_variant((code or "").strip().lower())
    return ""


def middleware(get_response: View) -> View:
    def in_their_language(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(IN_ENGLISH):
            with translation.override("en"):
                return get_response(request)
        kept = _of_account(request)
        language = kept or translation.get_language_from_request(request)
        with translation.override(language):
            response = get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        response.headers.setdefault("Content-Language", language)
        # For what is answered without a look at the database, and for after logging out.
        name = settings.LANGUAGE_COOKIE_NAME
        if kept and kept != request.COOKIES.get(name) and name not in response.cookies:
            _keep_on_device(response, kept)
        return response

    return in_their_language


def _of_account(request: HttpRequest) -> str:
    with suppress(*outages.ERRORS):  # the page will say so, in the browser's language
        return offered(getattr(request.user, "language", ""))
    return ""


def of_scope(scope: Any) -> str:
    """For what goes round Django's middleware, such as a socket."""
    headers, request = dict(scope["headers"]), HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin1")
    return translation.get_language_from_request(request)


def choose(request: HttpRequest, response: HttpResponse, language: str) -> None:
    _keep_on_device(response, language)
    if request.user.is_authenticated:
        User.objects.filter(pk=request.user.pk).update(language=language)
    else:
        _set_cookie(response, CHOICE_COOKIE, language, CHOICE_LASTS)


def adopt_choice(request: HttpRequest, response: HttpResponse, user: User) -> None:
    """What a visitor chose goes to the first account that logs in, unless that has its own."""
    if chosen := offered(request.COOKIES.get(CHOICE_COOKIE)):
        User.objects.filter(pk=user.pk, language="").update(language=chosen)
        response.delete_cookie(CHOICE_COOKIE, samesite="Lax")


def _keep_on_device(response: HttpResponse, language: str) -> None:
    _set_cookie(response, settings.LANGUAGE_COOKIE_NAME, language, timedelta(days=365))


def _set_cookie(response: HttpResponse, name: str, language: str, lasts: timedelta) -> None:
    response.set_cookie(name, language, max_age=lasts, secure=settings.HTTPS, samesite="Lax")
