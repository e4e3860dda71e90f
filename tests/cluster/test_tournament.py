from contextlib import suppress
from functools import partial
from random import Random

import httpx

from tests.faults.harness import kill_9
from tests.site import together, wait_until

FORM = {"format": "knockout", "seats": 2, "preset": "quick", "clock": "standard"}
FORM |= {"name": "Thirty-three", "stakes": "rated", "visibility": "public"}
OPEN_TABLES = """SELECT f.id, f.round, m.code, u.username FROM tournaments_fixture f
    JOIN tournaments_slot s ON s.fixture_id = f.id JOIN tournaments_entrant e ON e.id = s.entrant_id
    JOIN accounts_user u ON u.id = e.user_id LEFT JOIN matches_match m ON m.id = f.match_id
    WHERE NOT f.decided"""


def test_33_players_on_two_processes_through_kills_end_with_the_winner_of_their_matches(site):
    chance = Random(1)
    with site.twin() as other:
        sites = [site, other]
        players = {one.name: one for one in (site.player() for _ in range(33))}
        tabs = {name: [player.at(one) for one in sites] for name, player in players.items()}
        organiser = next(iter(players.values()))
        url = organiser.post("/tournaments/new/", **FORM).url.path

        def post(tab, path, **form):
            with suppress(httpx.TransportError):  # its process has just been killed
                tab.post(path, follow=False, **form)

        def from_both(names, path):
            return [partial(post, tab, path) for name in names for tab in tabs[name]]

        def tables(number):
            return [row for row in site.query(OPEN_TABLES) if row["round"] == number]

        together(from_both(players, f"{url}join/"))
        together(from_both([organiser.name], f"{url}start/"))
        for number in range(1, 7):
            called = [row["username"] for row in wait_until(partial(tables, number))]
            together(from_both(called, f"{url}arrive/"))
            seated = tables(number)
            chance.shuffle(seated)
            losers = {row["code"]: row["username"] for row in seated}
            victim, survivor = number % 2, 1 - number % 2
            resignations = [
                partial(post, tabs[name][survivor], f"/matches/{code}/act/", action="resign")
                for code, name in losers.items()
            ]
            together([*resignations, partial(kill_9, sites[victim])])

        wait_until(lambda: site.query("SELECT 1 FROM tournaments_entrant WHERE place = 1"))
        api = organiser.http.get(f"/api/v1{url}").json()
        matches = organiser.http.get("/api/v1/matches/?limit=100").json()["results"]
        beaten = [match["seats"][1]["name"] for match in matches]
        assert len(beaten) == len(set(beaten)) == len(site.query("SELECT 1 FROM matches_match"))
        assert set(players) - set(beaten) == {api["winner"]}
        audit = site.manage("audit")
        assert audit.returncode == 0, audit.stdout
