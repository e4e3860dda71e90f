"""The real server in a process of its own, and visitors who use it over HTTP and sockets."""

import json
import os
import re
import shutil
import sqlite3
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from copy import copy
from functools import cache
from html import unescape
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier

import httpx
from websockets.sync.client import connect

from games.engine import load_record, replay
from tests import services
from tests.services import PATIENCE, wait_until

ROOT = Path(__file__).parent.parent
PASSWORD = "four pawns home"
POSTGRES = os.environ.get("DATABASE_URL")
# Making one for each client would take longer than most tests.
TLS = ssl.create_default_context()


def environment(data_dir, **variables):
    inherited = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith(("LUDO_", "DATABASE_URL", "REDIS_URL"))
    }
    return inherited | {"LUDO_DATA_DIR": str(data_dir)} | variables


def manage(data_dir, *arguments, stdin=None, **variables):
    return subprocess.run(
        [sys.executable, "manage.py", *arguments],
        cwd=ROOT,
        env=environment(data_dir, **variables),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE,
    )


def together(calls):
    barrier = Barrier(len(calls))

    def call(function):
        barrier.wait(PATIENCE)
        return function()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(call, calls))


@cache
def _prepared(postgres_url):
    """A site that has started once. Copying it spares the others migrating and compressing."""
    folder = TemporaryDirectory()
    database = {"DATABASE_URL": services.new_database(postgres_url)} if postgres_url else {}
    site = Site(Path(folder.name), fresh=True, postgres=None, **database)
    site.folder = folder  # which lasts as long as it is referred to
    with site:
        site.process.terminate()
        site.process.wait()
    site.query("DELETE FROM runner_pulse")
    return site


class Site:
    """On SQLite, or on PostgreSQL and a Redis of its own if the tests are run on PostgreSQL."""

    def __init__(self, folder, *, host="127.0.0.1", fresh=False, postgres=POSTGRES, **variables):
        folder.mkdir(exist_ok=True)
        self.data_dir = folder / "data"
        self.output = folder / "output.txt"
        self.errors = folder / "errors.txt"
        self.host, self.port, self.variables = host, 0, {"LUDO_PACE": "0"} | variables
        self.numbers = count(1)
        self.opened, self.redis = [], None
        model = None if fresh else _prepared(postgres)
        if model:
            self.data_dir.mkdir(mode=0o700)
            (self.data_dir / "static").symlink_to(model.data_dir / "static")
        if postgres:
            self.redis = services.Redis()
            database = services.new_database(postgres, model and model.variables["DATABASE_URL"])
            self.variables |= {"DATABASE_URL": database, "REDIS_URL": self.redis.url}
        elif model:
            shutil.copy(model.data_dir / "ludo.sqlite3", self.data_dir)

    def __enter__(self):
        if self.redis:
            self.redis.start()
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        for resource in self.opened:
            resource.close()
        if self.redis:
            self.redis.stop()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()

    def twin(self):
        """Another process of the same site, to be entered while this one is."""
        twin = copy(self)
        twin.port, twin.opened, twin.redis = 0, [], None
        twin.output = self.output.with_stem(f"output-{next(self.numbers)}")
        return twin

    def start(self):
        """Start on a free port the first time, and on the same one after that."""
        command = ["manage.py", "serve", "--host", self.host, "--port", str(self.port)]
        with self.output.open("w") as output, self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, *command],
                cwd=ROOT,
                env=environment(self.data_dir, **self.variables),
                stdout=output,
                stderr=errors,
            )
        wait_until(lambda: "Ctrl+C" in self.output.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.errors.read_text()
        self.port = int(re.search(r":(\d+)/", self.output.read_text())[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        return manage(self.data_dir, *arguments, **self.variables)

    def new_name(self):
        return f"player{next(self.numbers)}"

    def player(self):
        return Visitor(self).sign_up(self.new_name())

    def started_match(self, seats=2, **form):
        """Return a match's code, and its players' sockets in the order of play."""
        host, *guests = players = [self.player() for _ in range(seats)]
        code = host.open_table(seats=seats, **form)
        for guest in guests:
            guest.post(f"/matches/{code}/join/")
        sockets = {socket.board.color: socket for socket in (p.watch(code) for p in players)}
        return code, [sockets[color] for color in self.record(code)["colors"]]

    def query(self, sql, *parameters):
        if url := self.variables.get("DATABASE_URL"):
            return services.query(url, sql, parameters)
        with closing(sqlite3.connect(self.data_dir / "ludo.sqlite3", timeout=PATIENCE)) as database:
            database.row_factory = sqlite3.Row
            with database:
                return [dict(row) for row in database.execute(sql, parameters)]

    def age(self, code, seconds):
        """Move a match's times back, as if its players had let this long go by."""
        self.query(
            """UPDATE matches_seat SET away_since = datetime(away_since, ?)
               WHERE match_id = (SELECT id FROM matches_match WHERE code = ?)""",
            f"-{seconds} seconds",
            code,
        )
        self.query(
            """UPDATE matches_match SET ready_at = datetime(ready_at, ?), revision = revision + 1,
               due_at = datetime(due_at, ?) WHERE code = ?""",
            *[f"-{seconds} seconds"] * 2,
            code,
        )

    def log(self, code, actor="%"):
        return self.query(
            """SELECT kind AS type, color, die, pawn, player_seed, actor FROM matches_matchevent e
               JOIN matches_seat s ON s.id = e.seat_id JOIN matches_match m ON m.id = e.match_id
               WHERE code = ? AND actor LIKE ? ORDER BY e.seq""",
            code,
            actor,
        )

    def record(self, code):
        """Built straight from the tables, so that it owes nothing to the server's own reading."""
        [match] = self.query("SELECT * FROM matches_match WHERE code = ?", code)
        seats = self.query("SELECT color FROM matches_seat WHERE match_id = ?", match["id"])
        colors = [c for c in ("red", "green", "yellow", "blue") if {"color": c} in seats]
        rules = json.loads(match["options"])
        return {
            "format": "ludo-match/1",
            "rules": rules,
            "colors": colors,
            "events": self.log(code),
        }

    def replayed(self, code):
        return replay(load_record(self.record(code)))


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

    def post(self, path, **form):
        if "csrftoken" not in self.http.cookies:
            self.http.get("/accounts/login/")
        return self.http.post(
            path, data={"csrfmiddlewaretoken": self.http.cookies["csrftoken"]} | form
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
        socket = connect(
            f"ws://127.0.0.1:{self.site.port}/ws/{path}/",
            origin=origin,
            additional_headers={"Cookie": cookies},
            open_timeout=PATIENCE,
            proxy=None,
            **{"max_queue": None} | options,
        ).__enter__()
        self.site.opened.append(socket)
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
        while re.search(
            'id="(calls|room)"|waiting for its database', message := self.raw.recv(PATIENCE)
        ):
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
