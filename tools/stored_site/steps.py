"""What the scenes share. They use the pages, so that the rows are those that real use makes."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import httpx

from tests.services import wait_until
from tests.site import Site
from tests.visitors import Visitor, await_choice, play_one

ACT = "/admin/moderation/act/add/"


class Cast(NamedTuple):
    site: Site
    ann: Visitor
    bob: Visitor
    cat: Visitor
    dan: Visitor
    eve: Visitor
    admin: Visitor
    nani: Visitor  # who has a name only


def stored(site: Site, rows: str, *, looking: Sequence[Any] = ()) -> dict[str, Any]:
    """Wait for such a row, and return the last. A form that is refused would pass unseen.

    Meanwhile, the pages of the sockets in `looking` are in view.
    """

    def found() -> Any:
        for socket in looking:
            socket.send(json.dumps({"action": "ping", "looking": True, "visible": True}))
        return site.query(f"SELECT * FROM {rows}")

    last: dict[str, Any] = wait_until(found, pause=1 if looking else 0.02)[-1]
    return last


def last_id(site: Site, table: str) -> int:
    return int(stored(site, f"{table} ORDER BY id")["id"])


def user_id(site: Site, name: str) -> int:
    """The first, of namesakes."""
    named = f"accounts_user WHERE '{name}' IN (username, display_name) ORDER BY id DESC"
    return int(stored(site, named)["id"])


def play(players: Sequence[Visitor], code: str, clicks: int) -> list[Any]:
    """Return their sockets."""
    sockets = [player.watch(code) for player in players]
    await_choice(sockets, 0)
    for number in range(clicks):
        if not sockets[0].board.finished:
            play_one(sockets, seed=f"{number:032x}")
    return sockets


def table(host: Visitor, other: Visitor, **form: Any) -> str:
    code: str = host.open_table(**{"preset": "quick"} | form)
    other.post(f"/matches/{code}/join/")
    return code


def close_pages(site: Site) -> None:
    for connection in site.opened:
        if not isinstance(connection, httpx.Client):
            connection.close()
