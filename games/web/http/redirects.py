"""Letting any view answer a form that htmx has posted."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from games.web.http.access import is_htmx


class HtmxRedirectMiddleware(MiddlewareMixin):
    """The browser would follow a redirection unseen, and htmx would throw that page away."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_posted = request.method == "POST" and is_htmx(request)
        if is_posted and isinstance(response, HttpResponseRedirect):
            onward = HttpResponseClientRedirect(response.url)
            onward.cookies = response.cookies
            return onward
        return response
