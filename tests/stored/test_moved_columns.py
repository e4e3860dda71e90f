import json
from dataclasses import asdict

import pytest

from games.engine import PRESETS
from tests.site import Site
from tests.stored import releases

# The league ends after its first round. Seed 1 has the bye, seed 2 comes, and seed 3 stays away.
CHANGES = """
UPDATE accounts_user SET news = CASE username WHEN 'Bob' THEN 'warn' ELSE '' END;
UPDATE accounts_user SET last_choices = replace(last_choices, 'official', 'relaxed') WHERE id = 1;
UPDATE accounts_user SET last_choices = replace(last_choices, 'official', 'custom') WHERE id = 2;
UPDATE tournaments_tournament SET rounds = 1, phase = 'finished', ended_at = due_at WHERE id = 2;
UPDATE tournaments_fixture SET decided = 1;
UPDATE tournaments_slot SET arrived = 1, place = 1 WHERE id = 4;
UPDATE tournaments_entry SET place = nullif(seed, 3) WHERE tournament_id = 2
"""


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("first"), fresh=True, postgres=None)
    releases.restore(releases.ALL[0], site.data_dir)
    for statement in CHANGES.split(";"):
        site.query(statement)
    assert site.manage("migrate").returncode == 0
    return site


def test_unread_news_of_the_first_release_becomes_a_notice(migrated):
    assert migrated.query(
        "SELECT username, kind, is_read FROM notices_notice JOIN accounts_user u ON u.id = user_id"
    ) == [{"username": "Bob", "kind": "warn", "is_read": 0}]


def test_the_last_table_of_the_first_release_keeps_its_rules(migrated):
    rows = migrated.query("SELECT last_choices FROM accounts_user WHERE id < 3 ORDER BY id")
    preset, custom = (json.loads(row["last_choices"])["table"] for row in rows)
    relaxed = asdict(PRESETS["relaxed"])
    assert {name: preset[name] for name in preset.keys() & relaxed}.items() <= relaxed.items()
    assert (preset["stakes"], custom["capture_bonus"], custom["stakes"]) == (
        "rated",
        False,
        "casual",
    )


def test_standings_from_before_answers_were_needed_stand(migrated):
    [league] = migrated.query("SELECT final_rows FROM tournaments_tournament WHERE id = 2")
    # By today's rules, the absent player would have no opponents' points.
    assert json.loads(league["final_rows"]) == [
        [1, 1, 1, 6, 0, 0],
        [2, 2, 1, 6, 0, 0],
        [3, None, 1, 0, 0, 6],
    ]
    assert migrated.manage("audit").returncode == 0
