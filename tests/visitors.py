"""Visitors who use the real server over HTTP and sockets."""

import json
import re
import ssl
from html import unescape

import httpx
import pytest

from tests.screen import WAIT, Screen
from tests.services import PATIENCE

PASSWORD = "four pawns home"
# Making one for each client would take longer than most tests.
TLS = ssl.create_default_context()
NOT_FOR_THE_BOARD = (
    r'id="(calls|counts|room)"|waiting for its database|Play is paused|^<p id="notice"[^>]*></p>'
)


def pawns_in(state):
    """A state's pawns, in the form of `Board.pawns`."""
    return {
        f"{color}-{pawn}": progress
        for color in state.colors
        if color not in state.resigned
        for pawn, progress in enumerate(state.pawns_of(color))
    }


def heard(raw, text):
    """Read a socket up to the first message that has this text, and return that."""
    while text not in (message := raw.recv(PATIENCE)):
        pass
    return message


class Visitor:
    def __init__(self, site):
        self.site = site
        self.http = httpx.Client(
            base_url=site.url, follow_redirects=True, timeout=PATIENCE, trust_env=False, verify=TLS
        )
        site.opened.append(self.http)

    def post(self, path, *, follow=True, **form):
        if "csrftoken" not in self.http.cookies:
            self.http.get("/accounts/login/")
        return self.http.post(
            path,
            data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"]} | form,
            follow_redirects=follow,
        )

    def at(self, site):
        """The same login, at another process."""
        twin = Visitor(site)
        twin.name, twin.http.cookies = self.name, self.http.cookies
        return twin

    def sign_up(self, name):
        response = self.post("/accounts/signup/", username=name, password1=PASSWORD)
        assert response.url.path == "/", response.text
        self.name = name
        return self

    def open_table(self, **form):
        form = {
            "seats": 2,
            "preset": "official",
            "visibility": "private",
            "stakes": "casual",
        } | form
        return self.post("/tables/new/", **form).url.path.split("/")[2]

    def connect(self, path, *, origin, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        client = pytest.importorskip("websockets.sync.client", reason="make install")
        socket = client.connect(
            f"ws://127.0.0.1:{self.site.port}/ws/{path}/",
            origin=origin,
            additional_headers={"Cookie": cookies},
            open_timeout=PATIENCE,
            proxy=None,
            **{"max_queue": None} | options,
        ).__enter__()
        self.site.opened.append(socket)
        screen, receive = Screen(), socket.recv

        def receive_whole(timeout):
            while (message := receive(timeout)) == WAIT:
                pass
            return screen.read(message)

        socket.recv = receive_whole
        return socket

    def page(self, path):
        """The socket of a page that is not a table."""
        return self.connect(path, origin=self.site.url)

    def watch(self, code):
        return Socket(self, self.connect(f"matches/{code}", origin=self.site.url))


class Board:
    """What a pushed table shows."""

    def __init__(self, html):
        self.html = html
        self.seq = int(re.search(r'data-seq="(\d+)"', html)[1])
        self.revision = int(re.search(r'data-revision="(\d+)"', html)[1])
        self.color = re.search(r'data-viewer="(\w*)"', html)[1]
        self.status = re.search(r'data-status="(\w+)"', html)[1]
        self.finished = self.status == "finished"
        self.pawns = {
            pawn: int(progress)
            for pawn, progress in re.findall(r'<g id="(\w+-\d)".*?data-progress="(-?\d+)"', html)
        }

    @property
    def action(self):
        """What a click on the last button would send, or None if there is no button."""
        if pawns := re.findall(r'name="pawn" value="(\d)"', self.html):
            return {"action": "move", "seq": self.seq, "pawn": pawns[-1]}
        return {"action": "roll", "seq": self.seq} if 'id="roll"' in self.html else None


class Socket:
    def __init__(self, visitor, raw):
        self.visitor, self.raw = visitor, raw
        self.board = Board(self.receive())

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def receive(self):
        """The next message that is not a call to another table, the chat, or a plea to wait."""
        while re.search(NOT_FOR_THE_BOARD, message := self.raw.recv(PATIENCE)):
            pass
        return message

    def board_at(self, seq):
        while self.board.seq < seq:
            self.board = Board(self.receive())
        return self.board

    def notice(self):
        while not (found := re.search(r'<p id="notice".*?>(.*)</p>', self.receive())):
            pass
        return unescape(found[1])

    def settle(self):
        """Return once the server has dealt with all that this socket has sent."""
        self.raw.send("settle")
        while "not a JSON object" not in self.notice():
            pass


def play_one(sockets, **extra):
    """Have the player on turn act. Wait until everyone has seen it, and any forced move too."""
    [actor] = [socket for socket in sockets if socket.board.action]
    actor.send(**actor.board.action, **extra)
    await_choice(sockets, actor.board.seq + 1)


def await_choice(sockets, seq):
    """Wait until all show one board, at `seq` or later, on which one of them is to act."""
    while True:
        boards = [socket.board_at(seq) for socket in sockets]
        if (newest := max(board.seq for board in boards)) > seq:
            seq = newest
        elif any(board.action or board.finished for board in boards):
            return
        else:
            seq += 1
