"""Stores a small site as this version would, for every later one to open: tests/stored/<name>/."""

import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from tests.notices.phones import Phone
from tests.services import free_port, wait_until
from tests.site import ROOT, Site
from tests.visitors import PASSWORD, Visitor, await_choice, heard, play_one


def last_id(site: Site, table: str) -> int:
    return int(site.query(f"SELECT max(id) AS id FROM {table}")[0]["id"])


def table(site: Site, host: Visitor, other: Visitor, clicks: int, **form: Any) -> str:
    code: str = host.open_table(**{"preset": "quick", "stakes": "rated"} | form)
    other.post(f"/matches/{code}/join/")
    if form.get("seats") == 4:
        host.post(f"/matches/{code}/guest/", name="Mía")
        host.post(f"/matches/{code}/bot/", level="expert")
    sockets = [player.watch(code) for player in (host, other)]
    await_choice(sockets, 0)
    for number in range(clicks):
        if not sockets[0].board.finished:
            play_one(sockets, seed=f"{number:032x}")
    return code


def tournaments(site: Site, admin: Visitor, players: list[Visitor]) -> None:
    """One that has finished, one that is calling its players, and one that was cancelled."""
    host = players[0]
    terms = {"preset": "quick", "clock": "fast", "stakes": "rated", "visibility": "public"}
    pages = []
    for name, kind, seats in (
        ("Cup", "knockout", 4),
        ("Ligue d’été", "league", 2),
        ("Off", "league", 4),
    ):
        created = host.post(
            "/tournaments/new/", name=name, format=kind, seats=seats, rounds=3, **terms
        )
        pages.append(created.url.path)
        for player in players:
            player.post(f"{created.url.path}join/")
    for page in pages[:2]:
        host.post(f"{page}start/")
    *_, match = (player.post(f"{pages[0]}arrive/").url.path for player in players)
    for loser in players[1:]:
        loser.post(f"{match}act/", action="resign")
    wait_until(lambda: site.query("SELECT 1 FROM tournaments_entrant WHERE place = 1"))
    off = f"/admin/tournaments/tournament/{last_id(site, 'tournaments_tournament')}/change/"
    admin.post(off, act="cancel", reason="Asked for.")


def circles(site: Site, ann: Visitor, bob: Visitor) -> None:
    """Friends, a club with someone who joined by name, a puzzle's streak, and a language."""
    ann.post("/friends/add/", name="Bob")
    bob.post("/friends/accept/", name="Ann")
    club = ann.post("/clubs/new/", name="परिवार", door="link", preset="relaxed", clock="no_rush")
    [door] = site.query("SELECT key FROM clubs_club")
    nani = Visitor(site)
    nani.post("/language/", language="ur")
    for member in (bob, nani):
        member.post(f"/clubs/join/{door['key']}/", name="نانی")
    ann.post(f"{club.url.path}table/", seats=4)
    page = ann.http.get("/puzzles/").text
    day, pawn = (re.findall(rf'name="{name}" value="(.*?)"', page)[0] for name in ("day", "pawn"))
    ann.post("/puzzles/", day=day, pawn=pawn)


def alerts(site: Site, players: list[Visitor]) -> None:
    """Nothing listens at the push service's address, so an alert is left to be sent again."""
    for player in players:
        player.post("/accounts/alerts/", wanted="turn")
        endpoint = f"https://{site.variables['LUDO_PUSH_HOSTS']}/{player.name}"
        player.post("/accounts/alerts/on/", **Phone(endpoint).form)
    for connection in site.opened:
        if not isinstance(connection, httpx.Client):
            connection.close()
    wait_until(lambda: site.query("SELECT 1 FROM notices_alert, notices_reminder"))


def fill(site: Site) -> None:
    """Through the pages, so that the rows are those that real use makes."""
    ann, bob, cat, admin = (Visitor(site).sign_up(name) for name in ("Ann", "Bob", "Cat", "Admin"))
    site.query("UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = 'Admin'")
    act = "/admin/moderation/act/add/"

    whole = table(site, ann, bob, 10**4, visibility="public")
    ann.post(f"/matches/{whole}/rematch/")
    bob.post(f"/matches/{whole}/rematch/")
    [rematch] = site.query("SELECT id FROM matches_match WHERE rematch_of_id IS NOT NULL")
    admin.post(f"{act}?match={rematch['id']}", abort="on", reason="Asked for.")
    voided = table(site, ann, cat, 4)
    cat.post(f"/matches/{voided}/say/", text="Well played 🎲")
    cat.post(f"/matches/{voided}/act/", action="resign")
    ann.post(f"/matches/{voided}/report/{last_id(site, 'chat_message')}/", block="on")
    case = f"/admin/moderation/report/{last_id(site, 'moderation_report')}/change/"
    admin.post(case, sanction="mute", length=1, hide="on", void="on", reason="A test.")
    cat.post(f"/accounts/notices/{last_id(site, 'accounts_sanction')}/appeal/", appeal="Sorry.")
    table(site, ann, bob, 8, seats=4, preset="custom", pawns_out=1, pawns_to_win=2)
    admin.post(f"{act}?match={last_id(site, 'matches_match')}", abort="on", reason="Asked for.")
    live = table(site, ann, bob, 6, preset="official")
    ann.post(f"/matches/{live}/typing/", typing="off")
    ann.post(f"/matches/{live}/say/", phrase="luck")
    bob.open_table()
    ann.http.get(f"/matches/{whole}/review/")
    dan = Visitor(site).sign_up("Dan")
    tournaments(site, admin, [ann, bob, dan])
    dan.post(f"/matches/{live}/say/", phrase="hello")
    dan.post(f"/matches/{live}/report/", comment="Slow.")
    dan.post("/players/bob/block/", block="on")
    dan.post("/accounts/email/", action_add="", email="dan@example.org")
    rights = {"groups": last_id(site, "auth_group"), "user_permissions": 1, "is_active": "on"}
    admin.post(f"/admin/accounts/user/{last_id(site, 'accounts_user')}/change/", **rights)
    cat.post("/accounts/close/", password=PASSWORD)
    admin.post(
        "/admin/accounts/sitesettings/",
        name="Ludo",
        notice="Welcome.",
        sign_up="open",
        name_only="on",
    )
    expiry = {"expires_at_0": "2099-01-01", "expires_at_1": "00:00"}
    admin.post("/admin/accounts/invitation/add/", uses_left=2, **expiry)
    circles(site, ann, bob)
    alerts(site, [ann, bob])
    wait_until(lambda: site.query("SELECT 1 FROM reviews_mistake"))
    unsettled = "SELECT 1 FROM matches_match WHERE ended_at IS NOT NULL AND due_at IS NOT NULL"
    wait_until(lambda: not site.query(unsettled))
    heard(dan.page("pairing/2/quick"), 'id="queue"')


def main(name: str) -> None:
    release = ROOT / "tests" / "stored" / name
    release.mkdir()
    with TemporaryDirectory() as folder:
        with Site(
            Path(folder),
            LUDO_EMAIL_URL="dummymail://",
            LUDO_ALLOWED_HOSTS="127.0.0.1",
            LUDO_PUSH_HOSTS=f"127.0.0.1:{free_port()}",
            LUDO_REVIEWS_ON_DEMAND="",
        ) as site:
            fill(site)
            ann = Visitor(site)
            ann.post("/accounts/login/", login="Ann", password=PASSWORD)
            (release / "records.jsonl").write_bytes(ann.http.get("/matches/mine.jsonl").content)
        replayed = site.manage("replay", "--check-dice", str(release / "records.jsonl"))
        (release / "replayed.jsonl").write_text(replayed.stdout)
        with closing(sqlite3.connect(site.data_dir / "ludo.sqlite3")) as database:
            (release / "site.sql").write_text("\n".join(database.iterdump()), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
