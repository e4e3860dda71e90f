import json

import pytest

from tests.site import POSTGRES, Site, manage
from tests.stored import releases
from tests.stored.releases import within
from tests.visitors import PASSWORD, Visitor, await_choice, play_one

pytestmark = pytest.mark.parametrize("release", releases.ALL, ids=lambda folder: folder.name)


def run(site, *arguments):
    result = site.manage(*arguments)
    assert result.returncode == 0, result.stdout + result.stderr


def test_its_records_replay_as_they_did_and_their_dice_check(release, tmp_path):
    result = manage(tmp_path, "replay", "--check-dice", str(release / "records.jsonl"))
    then = (release / "replayed.jsonl").read_text().splitlines()
    assert within(
        *([json.loads(line) for line in lines] for lines in (then, result.stdout.splitlines()))
    )


def test_its_data_migrates_whole_passes_the_audit_and_plays_on(release, tmp_path):
    site = Site(tmp_path, fresh=bool(POSTGRES))
    if POSTGRES:
        load = f"from tests.stored.on_postgresql import load; load('{release.name}')"
        run(site, "shell", "--command", load)
    else:
        (site.data_dir / "ludo.sqlite3").unlink()
        releases.restore(release, site.data_dir)
    before = releases.rows_in(release, site.query)
    run(site, "migrate")
    assert releases.harmed(before, site) == []
    run(site, "audit")
    with site:
        players = [Visitor(site), Visitor(site)]
        for player, name in zip(players, ("Ann", "Bob"), strict=True):
            player.post("/accounts/login/", login=name, password=PASSWORD)
        for record in releases.records(release):
            assert within(record, players[0].http.get(f"/api/v1/matches/{record['code']}/").json())
        [live] = site.query(
            "SELECT code, seq FROM matches_match WHERE status = 'playing' AND preset = 'official'"
        )
        sockets = [player.watch(live["code"]) for player in players]
        await_choice(sockets, live["seq"])
        play_one(sockets)
        for page in ("/tournaments/", "/players/ann/"):
            assert "Won by Ann" in players[0].http.get(page).text
        review, *_others = site.query(
            "SELECT code FROM matches_match JOIN reviews_review ON match_id = id"
            " WHERE visibility = 'public' ORDER BY id"
        )
        page = players[0].http.get(f"/matches/{review['code']}/review/").text
        assert "won mainly" in page or "no single thing decided" in page


def test_it_has_rows_in_every_table(release):
    # allauth signs its links, and stores none.
    empty = [table for table, rows in releases.rows_in(release).items() if not rows]
    assert empty == ["account_emailconfirmation"]
