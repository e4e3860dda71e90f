"""A form whose token is out of date, as that of every other tab is after a login."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _


def answer(request: HttpRequest) -> HttpResponse:
    """Its page afresh. It is not carried out, since the phone may have changed hands."""
    if (
        settings.CSRF_COOKIE_NAME not in request.COOKIES
        or "csrfmiddlewaretoken" not in request.POST
    ):
        return render(request, "403_csrf.html", status=403)
    messages.error(request, _("That page was old, so nothing was changed. Please try again."))
    if name := getattr(request.user, "name", None):
        messages.info(request, _("You play as %(name)s here.") % {"name": name})
    page = request.headers.get("Referer", "").removeprefix(request.build_absolute_uri("/")[:-1])
    is_own = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return HttpResponseRedirect(page if is_own else "/")
