import re

from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.urls import URLResolver, get_resolver, resolve

from games.matches import snapshot
from games.matches.choices import Kind
from games.web import routing
from tests.whole_site.routes import PAGES, SOCKETS, UNLIKE_THE_OUTSIDER
from tests.whole_site.trying import ask, filled, undone


def try_page(cookie, path, form):
    answer, written = ask(cookie, path, form)
    if written:
        return "W"
    if answer.status_code in (403, 404, 405):
        return "F"
    if re.match(r"/(accounts/(login|signup)|admin/login)/", answer.get("Location", "")):
        return "L"
    assert answer.status_code in (200, 302), path
    return "r" if answer.status_code == 200 and form is None else "-"


def try_socket(cookie, path, action):
    async def hear(socket, written):
        """Until the answer to a message that is no JSON, which marks the end."""
        await socket.send_to("end")
        refused = False
        while "not a JSON" not in (said := await socket.receive_output(30)).get("text", ""):
            if said["type"] == "websocket.close":
                return "L"
            refused |= 'id="notice"' in said["text"]
        return "W" if written else "-" if refused else "r"

    async def attempt(written, message):
        headers = {"host": "ludo.test", "origin": "http://ludo.test", "cookie": cookie}
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        socket = WebsocketCommunicator(routing.sockets, path, pairs)
        await socket.connect(30)
        outcome = await hear(socket, written)
        if outcome != "L":
            if action != "open":
                written.clear()
                await socket.send_json_to(message)
                outcome = await hear(socket, written)
            await socket.disconnect(timeout=30)
        return outcome

    message = {"action": action}
    if "matches" in path:
        log = snapshot.load(path.split("/")[-2]).log
        message |= {"seq": log.seq, "pawn": next(iter(log.state.movable), 0)}
    with undone() as written:
        return async_to_sync(attempt)(written, message)


def routes(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + (
                str(pattern.pattern).removeprefix("^") if prefix else str(pattern.pattern)
            )


def for_all_roles(due, template):
    return due + "".join(unlike.get(template, due[1]) for unlike in UNLIKE_THE_OUTSIDER.values())


def test_every_route_and_socket_action_gives_each_role_its_due(world):
    names, cookies = world
    wrong, tried = [], set()
    for due, template, *given in PAGES:
        path, form = filled(names, template, *given)
        tried.add(resolve(path.partition("?")[0]).route)
        got = "".join(try_page(cookie, path, form) for cookie in cookies.values())
        if got != for_all_roles(due, template):
            wrong.append((template, form, got))
    for template, actions in SOCKETS.items():
        assert set(actions) == {"open", "ping", *Kind.values} - {Kind.STOP}  # which no player sends
        for action, due in actions.items():
            path = template.format_map(names)
            got = "".join(try_socket(cookie, path, action) for cookie in cookies.values())
            if got != for_all_roles(due, template):
                wrong.append((template, action, got))
    assert wrong == [], wrong
    assert set(routes(get_resolver().url_patterns)) == tried
    assert {path.split("/")[1] for path in routing.CONSUMERS} == {
        path.split("/")[1] for path in SOCKETS
    }
