import resource
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial
from time import sleep

import pytest
from websockets.exceptions import ConnectionClosedOK

from tests.faults.harness import stall
from tests.site import PATIENCE, ROOT, Site, environment, together, wait_until
from tests.visitors import Visitor, heard, play_one

REFUSAL = "cannot save anything just now"
PAUSED = "Play is paused: the site’s disk is full"
NO_NOTICE = 'hx-swap-oob="true"></p>'


def test_a_locked_database_refuses_the_action_and_play_resumes(site):
    code, (red, yellow) = site.started_match()
    health = partial(Visitor(site).http.get, "/healthz")
    with closing(sqlite3.connect(site.data_dir / "ludo.sqlite3", timeout=PATIENCE)) as database:
        database.execute("BEGIN IMMEDIATE")
        red.send(action="roll", seq=0)
        page = yellow.visitor.post(f"/matches/{code}/act/", action="resign")
        assert (page.status_code, REFUSAL in page.text) == (503, True)
        heard(red.raw, "waiting for its database")
        heard(red.raw, REFUSAL)
        wait_until(lambda: "stalled" in health().text)
    wait_until(lambda: health().is_success)
    assert site.log(code) == []
    play_one([red, yellow])


def test_a_full_disk_refuses_the_action_and_play_resumes(site):
    code, (red, yellow) = site.started_match()
    limit = partial(resource.prlimit, site.process.pid, resource.RLIMIT_FSIZE)
    before = limit((4096, limit()[1]))
    red.send(action="roll", seq=0)
    assert REFUSAL in red.notice()
    limit(before)
    assert site.log(code) == []
    play_one([red, yellow])


def test_on_a_full_disk_every_table_is_told_until_play_goes_on_and_the_disk_is_named(tmp_path):
    with Site(tmp_path) as site:
        code, (red, yellow) = site.started_match()
        health = partial(Visitor(site).http.get, "/healthz")
        limit = partial(resource.prlimit, site.process.pid, resource.RLIMIT_FSIZE)
        before = limit((4096, limit()[1]))
        site.age(code, 4 * 24 * 60 * 60)  # so that the next move is the server's to make
        for player in (red, yellow):
            heard(player.raw, PAUSED)
        late = Visitor(site).watch(code)
        heard(late.raw, PAUSED)
        late.send(action="ping")
        heard(late.raw, PAUSED)
        assert (health().status_code, health().text) == (503, "disk full or failing\n")

        limit(before)
        for page in (red, yellow, late):
            heard(page.raw, NO_NOTICE)
        wait_until(lambda: health().is_success)
        log = site.errors.read_text()
        assert log.count(f"The disk that holds {site.data_dir} is full") == 1
        assert (log.count("/healthz"), log.count("play goes on")) == (1, 1)


def test_serve_names_a_full_disk(tmp_path):
    result = subprocess.run(
        [sys.executable, "manage.py", "serve", "--port=0"],
        cwd=ROOT,
        env=environment(tmp_path, PYTHONDONTWRITEBYTECODE="1"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
        timeout=2 * PATIENCE,
    )
    [line] = result.stderr.splitlines()
    assert (result.returncode, f"The disk that holds {tmp_path} is full" in line) == (1, True)


def test_readers_that_stall_are_cut_off_and_play_goes_on(site):
    code, players = site.started_match()
    together([partial(stall, players[0].visitor, code, sending=one) for one in (True, False)])
    play_one(players)


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 9000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n10001\r\n" + b"x" * 0x10001,
    ],
    ids=["announced", "chunked"],
)
def test_an_oversized_body_is_refused_before_it_has_arrived(site, rest):
    with socket.create_connection(("127.0.0.1", site.port), PATIENCE) as link:
        link.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: ludo.test\r\n" + rest)
        answer = link.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 413")
    assert b"at most 65536 bytes" in answer
    assert Visitor(site).post("/accounts/login/", login="x" * 60_000).status_code == 200


def test_an_accounts_thirty_first_socket_is_refused_until_one_closes(site):
    player = site.player()
    pages = [player.page("page") for _ in range(30)]
    for page in pages:
        heard(page, 'id="calls"')
    heard(player.page("page"), "You have 30 pages of this site open")
    pages[0].close()
    wait_until(lambda: 'id="calls"' in player.page("page").recv(PATIENCE))


def test_sigterm_closes_sockets_in_order_and_leaves_nothing_in_the_log(tmp_path):
    with Site(tmp_path) as site:
        code, sockets = site.started_match()
        play_one(sockets)
        site.process.send_signal(signal.SIGTERM)
        with pytest.raises(ConnectionClosedOK):
            heard(sockets[0].raw, "nothing")
        assert (site.process.wait(PATIENCE), site.errors.read_text()) == (0, "")
        assert len(site.log(code)) == sockets[0].board.seq


def test_sigterm_ends_the_process_while_requests_keep_coming(tmp_path):
    with Site(tmp_path) as site:
        links = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(60)]
        site.opened += links
        Visitor(site).http.get("/rules/")
        for link in links:
            with suppress(OSError):
                link.sendall(b"GET /rules/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            if link is links[2]:
                site.process.send_signal(signal.SIGTERM)
            sleep(0.01)
        assert site.process.wait(PATIENCE) == 0
