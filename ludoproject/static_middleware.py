from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.http import HttpRequest
from servestatic.middleware import ServeStaticMiddleware


def servestatic(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """ServeStatic's is asynchronous, so every page would go to the event loop and back for it."""
    serve = async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    def middleware(request: HttpRequest) -> Any:
        return (serve if request.path.startswith(settings.STATIC_URL) else get_response)(request)

    return middleware
