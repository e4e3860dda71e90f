import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections
from django.dispatch import receiver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludoproject.settings")
pages = get_asgi_application()

from games.web.routing import sockets  # noqa: E402 - models can be imported only now

application = ProtocolTypeRouter({"http": pages, "websocket": sockets})


@receiver(request_finished, sender=ASGIHandler)
def close_connections(**kwargs: object) -> None:
    """A request's thread ends with it, and would leave its persistent connection open."""
    connections.close_all()
