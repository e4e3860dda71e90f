"""Sites as releases have stored them. tools/stored_site adds one, and none may be edited."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

ALL = sorted(Path(__file__).parent.glob("v*"), key=lambda folder: int(folder.name[1:]))
# What Django fills by itself, and what lasts only while a server runs.
FLEETING = (
    "django_migrations",
    "django_content_type",
    "auth_permission",
    "runner_",
    "lobby_",
    "sqlite_",
)
# By release, the columns that a later migration turns into something else, with a test of its own.
_MOVED_AFTER_V2 = {
    "accounts_user": {"news", "last_choices"},
    "matches_matchevent": {"at"},
    "matches_seat": {"earlier_wins"},
    "reviews_review": {"estimates"},
    "tournaments_fixture": {"lenient"},
    "tournaments_slot": {"arrived"},
}
MOVED = {"v1": _MOVED_AFTER_V2, "v2": _MOVED_AFTER_V2}
# By release, today's names of its tables and columns.
_RENAMED_AFTER_V2 = {
    "tournaments_entry": "tournaments_entrant",
    "entry_id": "entrant_id",
    "notices_push": "notices_alert",
}
RENAMED = {"v1": _RENAMED_AFTER_V2, "v2": _RENAMED_AFTER_V2}


def restore(release, data_dir):
    data_dir.mkdir(exist_ok=True)
    with closing(sqlite3.connect(data_dir / "ludo.sqlite3")) as database:
        database.executescript((release / "site.sql").read_text(encoding="utf-8"))


def records(release):
    return [json.loads(line) for line in (release / "records.jsonl").read_text().splitlines()]


@contextmanager
def opened(release):
    """Yield a function that queries it as it was stored."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.row_factory = sqlite3.Row
        database.executescript((release / "site.sql").read_text(encoding="utf-8"))
        yield lambda sql: [dict(row) for row in database.execute(sql)]


def tables(query):
    return [row["name"] for row in query("SELECT name FROM sqlite_master WHERE type = 'table'")]


def rows_in(release, copy=None):
    """By table, under today's names, in the order of their keys. `copy` queries another copy."""
    moved, renamed = MOVED.get(release.name, {}), RENAMED.get(release.name, {})
    with opened(release) as query:
        return {
            renamed.get(table, table): [
                {
                    renamed.get(column, column): value
                    for column, value in row.items()
                    if column not in moved.get(table, ())
                }
                for row in (copy or query)(_in_order(table))
            ]
            for table in tables(query)
            if not table.startswith(FLEETING)
        }


def within(old, new):
    """A later version may add keys, and change none."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def harmed(rows, site):
    """The tables that no longer begin with these rows."""
    return [
        table
        for table, old in rows.items()
        if not within(old, site.query(_in_order(table))[: len(old)])
    ]


def _in_order(table):
    return f"SELECT * FROM {table} ORDER BY 1"
