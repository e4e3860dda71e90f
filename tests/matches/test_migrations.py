from tests.site import Site, manage, wait_until

BEFORE_CLOCKS = """
INSERT INTO accounts_user (id, password, is_superuser, email, is_staff, is_active, date_joined,
    username, auto_roll, last_choices)
VALUES (1, '', 0, '', 0, 1, '2026-01-01', 'Ann', 0, '{}'),
       (2, '', 0, '', 0, 1, '2026-01-01', 'Bob', 0, '{}');
INSERT INTO matches_match (id, code, host_id, options, seat_count, visibility, commitment, status,
    revision, seq, turn, created_at)
VALUES (1, 'old', 1, '{"pawns_out": 1}', 2, 'private', '', 'playing', 2, 1, 'red', '2026-01-01'),
       (2, 'done', 1, '{}', 2, 'private', '', 'finished', 2, 1, '', '2026-01-01');
UPDATE matches_match SET ended_at = '2026-01-01' WHERE id = 2;
INSERT INTO matches_dicesecret VALUES (2, '00');
INSERT INTO matches_seat (id, match_id, user_id, color)
VALUES (1, 1, 1, 'red'), (2, 1, 2, 'yellow'), (3, 2, 1, 'red'), (4, 2, 2, 'yellow');
INSERT INTO matches_matchevent (match_id, seq, seat_id, kind, die, player_seed, actor, at)
VALUES (1, 1, 1, 'roll', 3, '', 'player', '2026-01-01'),
       (2, 1, 3, 'resign', NULL, '', 'player', '2026-01-01')
"""


def test_matches_from_before_clocks_and_ratings_are_taken_up_by_the_runner(tmp_path):
    site = Site(tmp_path, fresh=True, postgres=None)
    manage(site.data_dir, "migrate", "accounts")
    manage(site.data_dir, "migrate", "matches", "0001")
    for statement in BEFORE_CLOCKS.split(";"):
        site.query(statement)
    with site:
        wait_until(lambda: site.log("old", "auto"))
        assert site.replayed("old").pawns_of("red") == (3, -1, -1, -1)
        settled = "SELECT code, preset, stakes FROM matches_match WHERE settled_as = 1"
        assert wait_until(lambda: site.query(settled)) == [
            {"code": "done", "preset": "official", "stakes": "casual"}
        ]
