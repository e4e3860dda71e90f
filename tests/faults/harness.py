"""Plays many matches, with players who drop out and resign, while a site is broken under them."""

import socket
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from time import monotonic, sleep

import httpx
import psutil
from websockets.exceptions import WebSocketException

from games.engine import apply, load_record, places, start
from tests.site import wait_until
from tests.visitors import Board, Socket, pawns_in

PATIENCE = 300  # seconds without a fault
DOWN = (OSError, WebSocketException, httpx.TransportError)
IDLE = "SELECT code FROM matches_match WHERE due_at > datetime('now', '+2 seconds')"
SOMEONE_PRESENT = """SELECT 1 FROM matches_seat JOIN matches_match m ON m.id = match_id
    WHERE code = ? AND user_id IS NOT NULL AND place IS NULL AND away_since IS NULL"""


def kill_9(site):
    site.kill()
    site.start()


STALE = '{"action": "roll", "seq": 1000000}'  # which is answered with the whole table


def restart(service):
    service.stop()
    sleep(1)
    service.start()


def stall(visitor, code, *, sending):
    """Have a player stop reading their match, until the server has hung up."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    link.connect(("127.0.0.1", visitor.site.port))
    own_end, server = link.getsockname(), psutil.Process(visitor.site.process.pid)
    deaf = {"sock": link, "compression": None, "max_queue": 0, "close_timeout": 0}
    raw = visitor.connect(f"matches/{code}", origin=visitor.site.url, ping_interval=None, **deaf)

    def hung_up():
        if sending:
            with suppress(*DOWN):
                raw.send(STALE)
            sleep(0.2)
        return all(one.raddr != own_end for one in server.net_connections())

    wait_until(hung_up, PATIENCE / 5)


def insist(visitor, path, **form):
    """Just after a fault, a request may still be refused."""
    return wait_until(lambda: (page := visitor.post(path, **form)).is_success and page)


class Harness:
    def __init__(self, sites, matches, seed=5):
        self.sites, self.site, self.chance = sites, sites[0], Random(seed)
        self.people = [self.site.player() for _ in range(max(matches * 2 // 5, 4))]
        self.seats, self.sockets, self.gone = [], {}, set()
        self.shown = defaultdict(dict)  # by match and entry: the pawns that a player was shown
        self.peak_mb = 0
        self.matches = matches
        for _ in range(matches):
            self.open_match()

    def open_match(self):
        host, friend = self.chance.sample(self.people, 2)
        size, stakes = self.chance.choice(
            [(2, "rated"), (2, "rated"), (2, "casual"), (3, "casual")]
        )
        terms = {"seats": size, "preset": "quick", "clock": "fast", "visibility": "private"}
        table = insist(host, "/tables/new/", stakes=stakes, **terms).url.path
        insist(friend, f"{table}join/")
        if size == 3:
            insist(host, f"{table}bot/", level="greedy")
        code = table.split("/")[2]
        self.seats += [(code, host), (code, friend)]

    def run(self, faults, *, refill=False):
        """Bring on each fault in turn, and play until every match has ended.

        With `refill`, as many matches stay live until the last fault is over.
        """
        with ThreadPoolExecutor(1) as saboteur:
            for fault in faults:
                began = saboteur.submit(fault)
                while not began.done():
                    self.round()
                began.result()
                # Some play between faults, so that each finds moves in flight.
                played, deadline = self.seen(), monotonic() + PATIENCE
                while (live := self.round()) != 0 and self.seen() < played + 2 * self.matches:
                    assert monotonic() < deadline, "play did not resume"
                if refill:
                    for _ in range(self.matches - (live or 0)):
                        self.open_match()
        deadline = monotonic() + PATIENCE
        while self.round() != 0:
            assert monotonic() < deadline, "a match is stuck"

    def seen(self):
        return sum(map(len, self.shown.values()))

    def round(self):
        """Give each player one chance to act. Return how many matches are live, if known."""
        sleep(0.05)
        with suppress(psutil.Error):
            sizes = [psutil.Process(site.process.pid).memory_info().rss for site in self.sites]
            self.peak_mb = max(self.peak_mb, max(sizes) // 2**20)
        with suppress(*DOWN):
            rows = self.site.query("SELECT code FROM matches_match WHERE status = 'playing'")
            live = {row["code"] for row in rows}
            for seat in self.seats:
                if seat[0] in live and seat not in self.gone:
                    try:
                        self.act(seat)
                    except DOWN:
                        self.hang_up(seat)
                elif seat in self.sockets:
                    with suppress(*DOWN):
                        self.look(seat)
                    self.hang_up(seat)
            # Short clocks run out for those who are gone, and a match without anyone expires.
            idle = {row["code"] for row in self.site.query(IDLE)}
            for code in {code for code, _ in self.gone} & idle:
                self.site.age(code, 37 if self.site.query(SOMEONE_PRESENT, code) else 86400)
            return len(live)
        return None

    def act(self, seat):
        code, person = seat
        if seat not in self.sockets:
            visitor = person.at(self.chance.choice(self.sites))
            self.sockets[seat] = Player(visitor, visitor.page(f"matches/{code}"))
        player = self.sockets[seat]
        self.look(seat)
        if monotonic() > player.heard_at + 3:
            player.heard_at = monotonic()
            player.raw.send(STALE)
        if player.board and (action := player.board.action):
            fate = self.chance.random()
            player.send(**{"action": "resign"} if fate < 0.005 else action)
            player.board = None  # until it has an answer, or has asked again
            if fate > 0.96:
                self.hang_up(seat)
            if fate > 0.993:
                self.gone.add(seat)
        elif player.board and "Take my seat back" in player.board.html:
            player.visitor.post(f"/matches/{code}/come-back/")

    def look(self, seat):
        player = self.sockets[seat]
        with suppress(TimeoutError):
            while True:
                if 'id="table"' in (message := player.raw.recv(0)):
                    board = player.board = Board(message)
                    player.heard_at = monotonic()
                    assert self.shown[seat[0]].setdefault(board.seq, board.pawns) == board.pawns

    def hang_up(self, seat):
        if player := self.sockets.pop(seat, None):
            player.raw.close_socket()

    def verify(self):
        """No shown move is lost, each match has ended and is settled once, and the audit passes."""
        wait_until(
            lambda: not self.site.query("SELECT 1 FROM matches_match WHERE due_at IS NOT NULL")
        )
        matches = self.site.query("SELECT code, status, settled_as FROM matches_match")
        assert sorted(match["settled_as"] for match in matches) == list(range(1, len(matches) + 1))
        for match in matches:
            record = load_record(self.site.record(match["code"]))
            states = [start(record.rules, record.colors)]
            for event in record.events:
                states.append(apply(states[-1], event).state)
            for seq, pawns in self.shown[match["code"]].items():
                assert pawns_in(states[seq]) == pawns
            assert match["status"] == ("finished" if places(states[-1]) else "aborted")
        audit = self.site.manage("audit")
        assert audit.returncode == 0, audit.stdout


class Player(Socket):
    """Never waits, so that one dead socket holds up no other."""

    def __init__(self, visitor, raw):
        self.visitor, self.raw, self.board, self.heard_at = visitor, raw, None, monotonic()
