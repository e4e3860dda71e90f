from games.matches.stakes import REAL_PLAY
from tests.site import wait_until
from tests.visitors import pawns_in, play_one


def test_a_move_that_anyone_saw_survives_kill_9_and_play_goes_on(site):
    code, sockets = site.started_match(preset="custom", pawns_out=2, pawns_to_win=4)
    for entries in (7, 12, 9):
        for _ in range(entries):
            play_one(sockets)
        seen = sockets[0].board
        site.kill()
        assert len(site.log(code)) == seen.seq
        assert pawns_in(site.replayed(code)) == seen.pawns

        site.start()
        sockets = [socket.visitor.watch(code) for socket in sockets]
        assert (sockets[0].board.pawns, sockets[0].board.action) == (seen.pawns, seen.action)


def test_a_table_waits_through_its_hosts_absence_and_a_restart(site):
    host, guest = site.player(), site.player()
    code = host.open_table()
    host.watch(code).raw.close()
    site.kill()
    site.start()
    guest.post(f"/matches/{code}/join/")
    assert host.watch(code).board.color in ("red", "yellow")


def test_matches_that_end_as_the_server_is_killed_are_each_rated_once(site):
    for _ in range(2):
        code, sockets = site.started_match(stakes="rated")
        for _ in range(2 * REAL_PLAY):  # a roll and its move, at most
            play_one(sockets)
        sockets[0].visitor.post(f"/matches/{code}/act/", action="resign")
        site.kill()
        site.start()
    rated = "SELECT round(mu) AS points, matches FROM ratings_rating ORDER BY mu"
    wait_until(lambda: len(site.query(rated)) == 4)
    assert site.query(rated) == [
        {"points": points, "matches": 1} for points in (1491, 1509) for _ in range(2)
    ]
    assert site.manage("audit").returncode == 0
