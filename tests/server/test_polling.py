"""Plain requests reach the same consumers as sockets do, past the same guards."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ludoproject.server.request_queue import MAX_THREADS
from tests.polling import PolledSocket
from tests.site import wait_until
from tests.visitors import Visitor, heard


def test_a_polled_socket_gets_the_whole_board_and_then_only_what_changed(site):
    code, (red, yellow) = site.started_match()
    polled = PolledSocket(f"matches/{code}", red.visitor)
    whole = heard(polled, 'data-seq="0"')
    heard(polled, 'id="counts"')
    push = polled.say(action="roll", seq=0)["messages"][0]
    assert 'data-seq="1"' in polled.unread[0]
    assert len(push) < len(whole) / 2
    yellow.board_at(1)


def test_a_polled_socket_refuses_what_a_socket_would_and_is_cut_for_a_flood(site):
    code, _ = site.started_match()
    polled = PolledSocket(f"matches/{code}", Visitor(site))
    polled.say(action="roll", seq=0)
    heard(polled, "Log in to play")
    polled.ask(say="x" * 2000)
    heard(polled, "longer than 1024")
    wait_until(lambda: polled.say(action="ping") and polled.closed)
    assert polled.closed == 4000


def test_another_site_or_another_login_cannot_use_a_polled_socket(site):
    ann, bob = site.player(), site.player()
    polled = PolledSocket("lobby", ann)
    for headers in ({}, {"Origin": "http://elsewhere.test"}):
        for fields in ({}, {"token": polled.token}):
            assert ann.http.post(polled.address, json=fields, headers=headers).status_code == 403
    if not site.redis:  # with which it would wait for some other process to answer
        polled.visitors = [bob]
        assert polled.post(say="{}").status_code == 410


@pytest.mark.parametrize(
    ("body", "status"),
    [
        *((body, 400) for body in ("", "[]", '{"say": 1}', '{"who": ""}', '{"say": "\\ud800"}')),
        (" " * 9000, 413),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_poll_is_refused(site, body, status):
    answer = Visitor(site).http.post("/ws/page/", content=body, headers={"Origin": site.url})
    assert answer.status_code == status


def test_a_polled_socket_counts_as_online_and_ends_with_its_login(site):
    ann, bob = site.player(), site.player()
    polled = PolledSocket("page", ann.at(site))
    heard(bob.page("lobby"), f"online-{ann.name}")
    ann.post("/accounts/logout/")
    wait_until(lambda: polled.closed or not polled.ask())
    assert polled.closed == 4001


def test_waiting_polls_hold_up_no_page_and_end_when_the_server_stops(site):
    player = site.player()
    queue = PolledSocket("pairing/4/quick", player)
    sockets = [PolledSocket("page", player.at(site)) for _ in range(MAX_THREADS + 1)]
    with ThreadPoolExecutor(len(sockets)) as pool:
        waiting = [
            pool.submit(wait_until, lambda one=one: one.ask().get("closed")) for one in sockets
        ]
        heard(queue, "Leave the queue")
        for _ in range(5):
            assert player.http.get("/rules/").status_code == 200
        site.process.terminate()
        assert {poll.result() for poll in waiting} == {1000}
    assert site.process.wait() == 0
    assert site.query("SELECT 1 FROM lobby_ticket") == []
    site.start()
