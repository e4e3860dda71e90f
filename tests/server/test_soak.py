from contextlib import suppress
from random import Random
from time import monotonic, sleep

from websockets.exceptions import ConnectionClosed

from games.engine import places
from tests.site import Board, Site

MATCHES = 50
RESTARTS = 3
PATIENCE = 300  # seconds
IDLE = "SELECT code FROM matches_match WHERE due_at > datetime('now', '+2 seconds')"
SOMEONE_PRESENT = """SELECT 1 FROM matches_seat JOIN matches_match m ON m.id = match_id
    WHERE code = ? AND user_id IS NOT NULL AND place IS NULL AND away_since IS NULL"""


def latest(socket):
    with suppress(TimeoutError):
        while True:
            if 'id="table"' in (message := socket.raw.recv(0)):
                socket.board = Board(message)
    return socket.board


def test_fifty_matches_end_through_disconnects_resignations_and_kills(tmp_path):
    chance = Random(5)
    with Site(tmp_path) as site:
        people = [site.player() for _ in range(20)]
        seats = []
        for _ in range(MATCHES):
            host, friend = chance.sample(people, 2)
            size = chance.choice([2, 2, 2, 3])
            code = host.open_table(seats=size, preset="quick", clock="fast")
            friend.post(f"/matches/{code}/join/")
            if size == 3:
                host.post(f"/matches/{code}/bot/", level="greedy")
            seats += [(code, host), (code, friend)]

        sockets, gone, kills = {}, set(), list(range(RESTARTS, 0, -1))
        deadline = monotonic() + PATIENCE
        while open_now := site.query("SELECT code FROM matches_match WHERE status = 'playing'"):
            assert monotonic() < deadline, open_now
            codes = {row["code"] for row in open_now}
            if kills and len(codes) <= kills[0] * MATCHES // (RESTARTS + 1) + 10:
                kills.pop(0)
                site.kill()
                site.start()
                sockets.clear()
            for seat in seats:
                code, person = seat
                if code not in codes or seat in gone:
                    continue
                socket = sockets[seat] = sockets.get(seat) or person.watch(code)
                if not (action := latest(socket).action):
                    if "Take my seat back" in socket.board.html:
                        person.post(f"/matches/{code}/come-back/")
                    continue
                fate = chance.random()
                with suppress(ConnectionClosed):
                    socket.send(**{"action": "resign"} if fate < 0.005 else action)
                if fate > 0.96:
                    sockets.pop(seat).raw.close()
                if fate > 0.993:
                    gone.add(seat)
            # Short clocks run out for those who are gone, and a match without anyone expires.
            idle = {row["code"] for row in site.query(IDLE)}
            for code in {code for code, _ in gone} & idle:
                site.age(code, 7 if site.query(SOMEONE_PRESENT, code) else 86400)
            sleep(0.05)

        assert kills == []
        for match in site.query("SELECT id, code, status, seq FROM matches_match"):
            final = places(site.replayed(match["code"]))
            assert len(site.log(match["code"])) == match["seq"]
            assert match["status"] == ("finished" if final else "aborted")
            if final:
                stored = site.query("SELECT * FROM matches_seat WHERE match_id = ?", match["id"])
                assert {seat["color"]: seat["place"] for seat in stored} == final
        actors = site.query("SELECT DISTINCT actor FROM matches_matchevent")
        assert {row["actor"] for row in actors} == {"player", "auto", "bot", "clock"}
