"""Where the shipped proxies send each request. Three stand-ins take the place of processes."""

import re
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread

import pytest
from django.urls import URLResolver, get_resolver

from accounts.models.site import CODE_ALPHABET
from games.matches.models.matches import CODE_LENGTH
from games.web.routing import CONSUMERS
from tests.cluster.proxies import caddy, nginx, port_of
from tests.services import Service, wait_until
from tests.site import ROOT

CODES = ["".join(Random(seed).choices(CODE_ALPHABET, k=CODE_LENGTH)) for seed in range(60)]


class Content(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(204)
        self.end_headers()

    do_POST = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass


class StandIn(Service):
    port = 0

    def start(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), Content)
        self.port = self.server.server_port
        Thread(target=self.server.serve_forever, args=[0.01]).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()


@pytest.fixture(scope="module")
def processes():
    with ExitStack() as stack:
        yield [stack.enter_context(StandIn()) for _ in range(3)]


@pytest.fixture(scope="module", params=[caddy, nginx])
def http(request, processes):
    with request.param(*processes) as proxy, proxy.client() as http:
        yield http


def routes(patterns, prefix=""):
    for one in patterns:
        if isinstance(one, URLResolver):
            yield from routes(one.url_patterns, prefix + str(one.pattern))
        else:
            yield prefix + str(one.pattern)


def addresses_of(code):
    """From the site's own routes, so that a new one cannot be forgotten."""
    return [f"/matches/{code}/?language=ur"] + [
        "/" + re.sub("<.*?>", "1", re.sub(r"<(\w+:)?code>", code, route))
        for route in [*routes(get_resolver().url_patterns), *CONSUMERS]
        if re.search(r"(matches|replays)/<(\w+:)?code>", route)
    ]


def homes(http):
    return {code: port_of(http.get(f"/matches/{code}/")) for code in CODES}


def test_every_address_of_a_match_leads_to_one_process(http):
    for code in CODES[:3]:
        addresses = addresses_of(code)
        assert {f"/ws/matches/{code}/", f"/api/v1/matches/{code}/"} < set(addresses)
        answers = [ask(address) for address in addresses for ask in (http.get, http.post)]
        assert len(set(map(port_of, answers))) == 1


@pytest.mark.parametrize("path", ["/", "/ws/lobby/", "/matches/", "/matches/mine.jsonl"])
def test_other_requests_are_spread_whatever_match_they_claim(http, processes, path):
    ports = {port_of(http.get(path, headers={"Ludo-Match": CODES[0]})) for _ in range(60)}
    assert ports == {process.port for process in processes}


def test_a_process_hands_on_only_its_own_matches_and_gets_them_back(http, processes):
    before = homes(http)
    assert len(set(before.values())) > 1
    [stopped] = [process for process in processes if process.port == before[CODES[0]]]
    stopped.stop()
    try:
        meanwhile = homes(http)
    finally:
        stopped.start()
    moved = {code for code in CODES if meanwhile[code] != before[code]}
    assert moved == {code for code in CODES if before[code] == stopped.port}
    wait_until(lambda: homes(http) == before)


def test_compose_names_each_of_its_processes_to_caddy():
    compose = (ROOT / "deploy" / "compose.yaml").read_text()
    services = re.findall(r"^  (\w+): [&*]site$", compose, re.MULTILINE)
    assert len(services) > 1
    assert f"LUDO_UPSTREAMS: {' '.join(f'{name}:8000' for name in services)}\n" in compose
