from django.core.cache import cache
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.matches.models import Match
from games.runner.loop import runner
from ludoproject import outages


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Match.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    try:
        cache.get("reachable")
    except outages.ERRORS:
        return HttpResponse("redis unavailable\n", status=503, content_type="text/plain")
    if not runner.is_healthy:
        return HttpResponse("background loop stalled\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
