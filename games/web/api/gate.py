"""Middleware for the API's addresses: its rate limit, and errors in JSON whoever made them.

django-ninja answers a wrong address or method in HTML. Its throttle reads the cache and then
writes it: with a cache 0.2 ms away, two threads got 240 requests through a limit of 120.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.browsers import address
from games.web.http.rates import Rate
from runtime import outages

PREFIX = "/api/"
DETAILS = {
    403: "This site is private. Send the login cookie of a player who is not banned.",
    404: "There is no such address in the API. /api/v1/docs lists them.",
    405: "The API is read-only: use GET.",
    503: "The site's database or Redis is unavailable. Try again in a moment.",
}

View = Callable[[HttpRequest], HttpResponse]


def gate(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(PREFIX):
            return get_response(request)
        try:
            seconds = Rate.API.wait(address(request))
        except outages.ERRORS:
            return JsonResponse({"detail": DETAILS[503]}, status=503)
        if seconds:
            detail = f"The limit is {Rate.API.value} for one address. Try again in {seconds} s."
            return JsonResponse({"detail": detail}, status=429, headers={"Retry-After": seconds})
        if request.method != "GET":
            return JsonResponse({"detail": DETAILS[405]}, status=405, headers={"Allow": "GET"})
        response = get_response(request)
        if response.status_code >= 400 and "json" not in response["Content-Type"]:
            detail = DETAILS.get(response.status_code, response.reason_phrase)
            return JsonResponse({"detail": detail}, status=response.status_code)
        return response

    return middleware
