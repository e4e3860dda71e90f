"""When the database or Redis is locked, full or away: nothing is changed, and people are told."""

import logging

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

logger = logging.getLogger(__name__)

# The last is what a read-only PostgreSQL gives.
ERRORS: tuple[type[Exception], ...] = (OperationalError, InterfaceError, InternalError)
if settings.REDIS_URL:
    from redis import exceptions

    ERRORS += (exceptions.ConnectionError, exceptions.TimeoutError)

MESSAGE = _("The site cannot save anything just now, so that was not done. Try again in a moment.")


def cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())}"


class OutageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, ERRORS):
            return None
        logger.warning("Refused %s %s. %s", request.method, request.path, cause(error))
        # Without the request, for which the page would read the database.
        page = render_to_string("503.html", {"message": MESSAGE})
        return HttpResponse(page, status=503, headers={"Retry-After": 5})
