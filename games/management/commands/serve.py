import os
import shlex
import socket
import sys
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError
from django.utils.module_loading import import_string
from filelock import FileLock, Timeout

from accounts.models import User
from games.web import limits
from ludoproject import datadir, network

# The parts of django-htmx and django-ninja that no page loads. They would slow every start.
UNUSED_STATIC_FILES = ["*-4.js", "*-4.min.js", "redoc.*"]


class Command(BaseCommand):
    help = "Prepare the data folder, then serve the site until stopped."
    # They run once the folder is known to be usable, so that a bad one gets a single line.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            type=str.strip,
            default="127.0.0.1",
            help="default: 127.0.0.1; use 0.0.0.0 to let other devices connect",
        )
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        address = _free_address(host, port)
        if problem := datadir.problem(settings.DATA_DIR):
            raise CommandError(problem)
        try:
            # Two servers would not hear each other's pushes.
            lock = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
        except Timeout:
            raise CommandError(
                f"Another server is using {settings.DATA_DIR}. Stop it, or set LUDO_DATA_DIR."
            ) from None
        with lock:
            self._prepare()
            self._serve(address, port)

    def _prepare(self) -> None:
        self.check()
        try:
            call_command("migrate", interactive=False, verbosity=0)
            call_command(
                "collectstatic", interactive=False, verbosity=0, ignore=UNUSED_STATIC_FILES
            )
        except (DatabaseError, OSError) as error:
            raise CommandError(f"Cannot use the data in {settings.DATA_DIR}: {error}.") from None

    def _serve(self, address: str, port: int) -> None:
        has_admin = User.objects.filter(is_superuser=True, is_active=True).exists()

        def ready() -> None:
            # Close with a code and a reason, where the default is to drop the connection.
            server.ws_factory.setProtocolOptions(
                failByDrop=False, perMessageCompressionAccept=_accept_deflate
            )
            bound, bound_port = server.listening_addresses[0]
            others = network.interface_addresses() if ip_address(bound).is_unspecified else []
            urls = [f"http://{other}:{bound_port}" for other in others]
            settings.NETWORK_URL = next(iter(urls), None)
            self._greet(bound, bound_port, urls, has_admin=has_admin)

        server = Server(
            import_string(settings.ASGI_APPLICATION),
            build_endpoint_description_strings(host=address, port=port),
            websocket_max_message_size=limits.MAX_MESSAGE_BYTES,
            websocket_max_frame_size=limits.MAX_MESSAGE_BYTES,
            # An open socket counts as presence, so one that has gone silent must close soon.
            ping_interval=4,
            ping_timeout=8,
            ready_callable=ready,
        )
        server.run()
        if server.abort_start:
            sys.exit(1)  # daphne has logged why

    def _greet(self, address: str, port: int, network_urls: list[str], *, has_admin: bool) -> None:
        everywhere = ip_address(address).is_unspecified
        here = "localhost" if everywhere else f"[{address}]" if ":" in address else address
        lines = [f"Ludo is running at http://{here}:{port}/"]
        if everywhere:
            lines += [f"Other devices on your network can open {url}/" for url in network_urls]
        elif network.is_local(address):
            lines += ["For phones on your network: make run HOST=0.0.0.0, or serve --host 0.0.0.0"]
        if not has_admin:
            python = sys.executable.removeprefix(os.getcwd() + os.sep)
            command = shlex.join([python, sys.argv[0], "createsuperuser"])
            lines += [f"There is no admin yet. To create one: {command}"]
        self.stdout.write("\n".join([*lines, "Press Ctrl+C to stop."]))
        self.stdout.flush()


def _accept_deflate(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    """Each board is nearly the last one again, so a window that holds one shrinks it to little."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not offer.request_max_window_bits:
            return PerMessageDeflateOfferAccept(offer, window_bits=14, mem_level=4)
    return None


def _free_address(host: str, port: int) -> str:
    """Resolve the host and try the port, before any slow work is done."""
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        # IPv4 sorts first: "localhost" should be reachable as 127.0.0.1.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except UnicodeError:
        raise CommandError(f"{host} is not a host name or an address.") from None
    except OSError as error:
        # `create_server` repeats the address in its message.
        reason = str(error.strerror).partition(" (")[0]
        raise CommandError(
            f"Cannot listen on port {port} of {host}: {reason}. Choose another --port or --host."
        ) from None
    return str(address[0])
