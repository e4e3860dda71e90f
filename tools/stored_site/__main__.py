"""Stores a small site as this version would, for every later one to open: tests/stored/<name>/."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.services import free_port, wait_until
from tests.site import ROOT, Site
from tests.visitors import Visitor, heard
from tools.stored_site import matches, people, tournaments
from tools.stored_site.steps import Cast, close_pages, play, stored, table

BUSY = "SELECT 1 FROM matches_match WHERE status = 'finished' AND NOT assessed"


def fill(site: Site) -> bytes:
    """Return Ann's records."""
    players = [Visitor(site).sign_up(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Admin")]
    ann, bob, cat, dan, eve, admin = players
    cast = Cast(site, ann, bob, cat, dan, eve, admin, nani=Visitor(site))
    ann.http.cookies["zone"] = "Asia/Kolkata"
    paused = matches.paused(cast)
    site.kill()
    site.manage("after_restore").check_returncode()
    site.start()
    # Not by the first run's link, whose row would then be gone.
    site.query("UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = 'Admin'")
    for scene in (
        *(people.clubs, people.moderation, people.accounts),
        *(matches.rated, matches.six, matches.teams, matches.ladder),
        *(tournaments.arena, tournaments.evening, tournaments.by_rounds),
        *(people.settings, people.alerts),
    ):
        scene(cast)
        close_pages(site)
    wait_until(lambda: not site.query(BUSY))
    records: bytes = ann.http.get("/matches/mine.jsonl").content
    _stop_in_mid_use(cast, paused)
    return records


def _stop_in_mid_use(cast: Cast, code: str) -> None:
    """Some rows last only while a page is open, or while a review is being made."""
    site = cast.site
    play([cast.eve, cast.bob], last := table(cast.eve, cast.bob, preset="relaxed"), 30)
    heard(cast.dan.page("pairing/2/quick"), 'id="queue"')
    sockets = [player.watch(code).raw for player in (cast.ann, cast.eve)]
    cast.eve.post(f"/matches/{code}/ask-for-a-seat/")
    stored(site, "notices_look, matches_spectator, chat_listener", looking=sockets)
    cast.eve.post(f"/matches/{last}/act/", follow=False, action="resign")
    wait_until(lambda: site.query("SELECT 1 FROM reviews_attempt WHERE count"), pause=0.001)
    site.kill()


def main(name: str) -> None:
    release = ROOT / "tests" / "stored" / name
    if release.exists():
        sys.exit(f"{release} exists. Only one that was never released may be deleted and remade.")
    with TemporaryDirectory() as folder:
        with Site(
            Path(folder),
            postgres=None,
            LUDO_EMAIL_URL="dummymail://",
            LUDO_ALLOWED_HOSTS="127.0.0.1",
            LUDO_PUSH_HOSTS=f"127.0.0.1:{free_port()}",
            LUDO_REVIEWS_ON_DEMAND="",
        ) as site:
            records = fill(site)
        release.mkdir()
        (release / "records.jsonl").write_bytes(records)
        replayed = site.manage("replay", "--check-dice", str(release / "records.jsonl"))
        (release / "replayed.jsonl").write_text(replayed.stdout)
        with closing(sqlite3.connect(site.data_dir / "ludo.sqlite3")) as database:
            (release / "site.sql").write_text("\n".join(database.iterdump()), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
