"""The SQL that runs for every move. The ORM takes several times as long to write it as it runs."""

from datetime import datetime
from typing import Any

from django.db import connections

from games.matches.models import MatchEvent


def revision(code: str) -> int | None:
    row = _run("SELECT revision FROM matches_match WHERE code = %s", code).fetchone()
    return int(row[0]) if row else None


def due(now: datetime, most: int) -> list[tuple[int, str, int]]:
    """The key, code and revision of each, the longest overdue first."""
    sql = "SELECT id, code, revision FROM matches_match WHERE due_at <= %s ORDER BY due_at LIMIT %s"
    return list(_run(sql, now, most).fetchall())


def secret(match_id: int) -> str:
    sql = "SELECT seed FROM matches_dicesecret WHERE match_id = %s"
    return str(_run(sql, match_id).fetchone()[0])


def has_sanctions(user_id: int) -> bool:
    """Of any kind or age. Few have, and only for them is it worth asking which."""
    sql = "SELECT 1 FROM accounts_sanction WHERE user_id = %s LIMIT 1"
    return _run(sql, user_id).fetchone() is not None


def advance(match_id: int, revision: int, **columns: object) -> bool:
    """Set these columns, if the match is still at this revision, and raise that."""
    changes = ", ".join(f"{column} = %s" for column in columns)
    sql = f"""UPDATE matches_match SET revision = revision + 1, {changes}
              WHERE id = %s AND revision = %s"""
    return bool(_run(sql, *columns.values(), match_id, revision).rowcount)


_ENTRY = [field.attname for field in MatchEvent._meta.fields if not field.primary_key]
_INSERT = f"""INSERT INTO matches_matchevent ({", ".join(_ENTRY)})
              VALUES ({", ".join(["%s"] * len(_ENTRY))})"""


def append(entry: MatchEvent) -> None:
    _run(_INSERT, *(getattr(entry, column) for column in _ENTRY))


def _run(sql: str, *values: Any) -> Any:
    connection = connections["default"]
    stored = [
        connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
        for value in values
    ]
    cursor = connection.cursor()
    cursor.execute(sql, stored)
    return cursor
