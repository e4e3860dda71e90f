"""Tournaments of every format, a club's evening, and their big screens."""

from datetime import UTC, datetime, timedelta
from typing import Any

from tests.visitors import Visitor
from tools.stored_site.steps import ACT, Cast, last_id, play, stored


def _create(host: Visitor, players: list[Visitor], **form: Any) -> str:
    terms = {"preset": "quick", "clock": "fast", "stakes": "rated", "visibility": "public"}
    page: str = host.post("/tournaments/new/", **terms | form).url.path
    for player in players:
        player.post(f"{page}join/")
    return page


def by_rounds(cast: Cast) -> None:
    """One that has finished, one that calls a table again, one cancelled, and a weekly one."""
    site, admin, ann = cast.site, cast.admin, cast.ann
    players = [ann, cast.bob, cast.dan]
    cup = _create(ann, players, name="Cup", format="knockout", seats=4)
    ann.post(f"{cup}start/")
    *_, match = (player.post(f"{cup}arrive/").url.path for player in players)
    for loser in players[1:]:
        loser.post(f"{match}act/", action="resign")
    stored(site, "tournaments_entrant WHERE place = 1")

    players.append(admin)
    league = _create(ann, players, name="Ligue d’été", format="league", seats=2, rounds=3)
    ann.post(f"{league}start/")
    for player in players:
        player.post(f"{league}arrive/")
    first = stored(site, "tournaments_fixture WHERE match_id AND NOT decided")["match_id"]
    code = stored(site, f"matches_match WHERE id = {first}")["code"]
    for player in players:
        player.post(f"/matches/{code}/act/", action="resign")
    admin.post(f"{ACT}?match={first}", void="on", reason="Agreed beforehand.")
    stored(site, "tournaments_fixture_voided")
    admin.post(f"{league}withdraw/")

    _create(ann, players, name="Off", format="league", seats=4, rounds=3)
    off = f"/admin/tournaments/tournament/{last_id(site, 'tournaments_tournament')}/change/"
    admin.post(off, act="cancel", reason="Asked for.")

    def in_days(days: int) -> str:
        return f"{datetime.now(UTC) + timedelta(days):%Y-%m-%dT%H:%M}"

    weekly = {"name": "Fridays", "format": "knockout", "seats": 2, "weekly": "on"}
    weekly |= {"description": "After dinner.", "pawns_out": 3}
    weekly |= {"preset": "quick", "clock": "fast", "stakes": "casual", "visibility": "private"}
    page = _create(ann, players, starts_at=in_days(2), zone="Asia/Karachi", **weekly)
    cast.dan.post(f"{page}report/", comment="Every week?")
    ann.post(f"{page}manage/", starts_at=in_days(3), scope="week", **weekly)
    stored(site, "tournaments_tournament WHERE moved_from IS NOT NULL")


def arena(cast: Cast) -> None:
    """It is finished early, after one table."""
    site, host, players = cast.site, cast.eve, [cast.eve, cast.nani]
    terms = {"stakes": "casual", "visibility": "private", "minutes": 30}
    page = _create(host, players, name="Break", format="arena", seats=3, **terms)
    host.http.get(f"{page}screen/")
    host.post(f"{page}start/")
    code = page.split("/")[2]
    sockets = [player.page(f"tournaments/{code}") for player in players]
    match = stored(site, f"matches_match WHERE tournament_code = '{code}'", looking=sockets)
    play(players, match["code"], 10**4)
    stored(site, "tournaments_slot WHERE points > 0")
    host.post(f"{page}finish/")
    stored(site, "tournaments_tournament WHERE format = 'arena' AND phase = 'finished'")


def evening(cast: Cast) -> None:
    """Two are at a table, and the third sits out."""
    site = cast.site
    club = f"/clubs/{stored(site, 'clubs_club WHERE id = 1')['code']}/"
    cast.ann.http.get(f"{club}screen/")
    *_, page = (one.post(f"{club}together/").url.path for one in (cast.ann, cast.bob, cast.nani))
    cast.ann.post(f"{page}sit-out/", sits_out="on")
    sockets = [player.page(page.strip("/")) for player in (cast.bob, cast.nani)]
    stored(site, "matches_match WHERE bends", looking=sockets)
