from functools import partial

import pytest
from redis import Redis

from accounts.passwords import FROM_AN_ADDRESS
from games.engine import places
from runtime import processes
from tests.polling import PolledSocket
from tests.services import query
from tests.site import together, wait_until
from tests.visitors import PASSWORD, Visitor, heard, pawns_in, play_one


@pytest.fixture(scope="module")
def other(site):
    with site.twin() as other:
        yield other


def test_strangers_on_two_processes_meet_chat_play_to_the_end_and_are_rated(site, other):
    ann, bob = site.player(), site.player().at(other)
    lobby = ann.page("lobby")
    bob.page("pairing/2/quick")
    heard(lobby, f"online-{bob.name}")
    ann.page("pairing/2/quick")
    [match] = wait_until(lambda: site.query("SELECT code FROM matches_match WHERE paired"))
    code = match["code"]
    sockets = [ann.watch(code), bob.watch(code)]
    ann.at(other).post(f"/matches/{code}/say/", phrase="luck")
    heard(sockets[0].raw, "Good luck!")
    while not sockets[0].board.finished:
        play_one(sockets)
    final = site.replayed(code)
    assert places(final)
    assert [socket.board.pawns for socket in sockets] == [pawns_in(final)] * 2
    wait_until(lambda: len(site.query("SELECT 1 FROM ratings_rating")) == 2)
    assert site.manage("audit").returncode == 0


def test_one_click_sent_to_both_makes_one_entry_and_two_tabs_one_ticket(site, other):
    code, (red, _) = site.started_match()
    tabs = [red, red.visitor.at(other).watch(code)]
    together([partial(tab.send, action="roll", seq=0) for tab in tabs])
    for tab in tabs:
        tab.settle()
    assert len(site.log(code, "player")) == 1

    player = site.player()
    queues = together(
        [partial(one.page, "pairing/4/official") for one in (player, player.at(other))]
    )
    for queue in queues:
        heard(queue, 'id="queue"')
    assert len(site.query("SELECT 1 FROM lobby_ticket WHERE seat_count = 4")) == 1


def test_a_page_that_polls_may_send_each_request_to_either_process(site, other):
    code, (red, yellow) = site.started_match()
    polled = PolledSocket(f"matches/{code}", red.visitor, red.visitor.at(other))
    for _ in range(4):
        polled.say(action="dance")
        heard(polled, "was refused")
    polled.visitors.sort(key=lambda visitor: visitor.site is site)
    polled.say(action="roll", seq=0)
    heard(polled, 'data-seq="1"')
    yellow.board_at(1)


def test_a_sanction_on_one_reaches_a_socket_on_the_other(site, other):
    code, (rude, _) = site.started_match()
    elsewhere, admin = rude.visitor.at(other).watch(code), site.player()
    promote = "UPDATE accounts_user SET is_staff = TRUE, is_superuser = TRUE WHERE username = ?"
    site.query(promote, admin.name)
    [user] = site.query("SELECT id FROM accounts_user WHERE username = ?", rude.visitor.name)
    admin.post(f"/admin/moderation/act/add/?user={user['id']}", sanction="ban", reason="Abuse.")
    heard(elsewhere.raw, "has banned you")
    elsewhere.send(action="roll", seq=0)
    assert "You are banned" in elsewhere.notice()


def test_limits_count_across_processes(site, other):
    player = site.player()
    both = [player, player.at(other)]
    statuses = [both[n % 2].http.get("/matches/mine.jsonl").status_code for n in range(11)]
    assert statuses == [200] * 10 + [429]
    for number in range(FROM_AN_ADDRESS):
        Visitor((site, other)[number % 2]).post(
            "/accounts/login/", login=player.name, password="no"
        )
    page = Visitor(other).post("/accounts/login/", login=player.name, password=PASSWORD)
    assert "Too many wrong passwords" in page.text


def test_while_redis_is_away_play_goes_on_and_afterwards_pushes_do(site, other):
    code, (red, yellow) = site.started_match()
    elsewhere = yellow.visitor.at(other).watch(code)
    logged = len(site.errors.read_text())
    site.redis.stop()
    red.send(action="roll", seq=0)
    wait_until(lambda: site.log(code))
    assert elsewhere.board_at(1).seq >= 1  # which its hub has read without a push
    for path in ("/healthz", "/api/v1/players/"):
        assert red.visitor.http.get(path).status_code == 503
    assert red.visitor.watch(code).board.seq >= 1
    wait_until(lambda: site.errors.read_text()[logged:].count("Redis is away") == 2)
    site.redis.start()

    with Redis.from_url(site.redis.url) as redis:
        wait_until(lambda: redis.pubsub_numsub(f"asgi__group__{processes.GROUP}")[0][1] == 2)
    # Nothing but a push can take a poll to the other process.
    polled = PolledSocket("page", red.visitor, red.visitor.at(other))
    polled.say(action="dance")
    heard(polled, "was refused")
    # Once from each process.
    wait_until(lambda: site.errors.read_text()[logged:].count("Redis is back") == 2)
    log = site.errors.read_text()[logged:]
    assert (log.count("Redis is away"), "channels_redis" in log) == (2, False), log


def test_a_process_with_another_secret_key_is_noticed(site, other):
    assert "secret key" not in site.errors.read_text()
    odd = site.twin()
    odd.variables = site.variables | {"LUDO_SECRET_KEY": "another" * 8}
    with odd:
        wait_until(lambda: "different secret key" in site.errors.read_text())


def test_a_read_only_database_refuses_the_action_and_play_resumes(site):
    code, players = site.started_match()
    url = site.variables["DATABASE_URL"]
    server, _, name = url.rpartition("/")

    def set_read_only(value):
        query(
            f"{server}/postgres",
            f"ALTER DATABASE {name} SET default_transaction_read_only = {value}",
        )
        ended = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = ?"
        query(f"{server}/postgres", ended, [name])

    for player in players:  # since a socket that is still opening would be told to try again
        player.settle()
    set_read_only("on")
    players[0].send(action="roll", seq=0)
    assert "cannot save anything" in players[0].notice()
    set_read_only("off")
    assert site.log(code) == []
    wait_until(
        lambda: players[0].visitor.post(f"/matches/{code}/act/", action="roll", seq=0).is_success
    )
    assert players[1].board_at(1).seq >= 1
