"""Noticing that the database has gone back in time, since a host may restore it by any means.

There are two signs. A copy differs from its original: SQLite's has a mark, and in PostgreSQL's
each row is from a new transaction. And a count that only rises is behind the data folder's.
"""

import logging
import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

from games.flows import after_restore
from games.runner import audience
from games.runner.models import Continuity
from games.upkeep import copies
from runtime.sql import run

logger = logging.getLogger(__name__)


def look(*, is_known: bool = False) -> after_restore.Outcome | None:
    """Before any roll, and every minute. A kill undoes all of it, and leaves the signs."""
    witnessed = _witnessed()  # first, or another process could raise it past the row
    with transaction.atomic(durable=True):
        row, _is_new = Continuity.objects.select_for_update().get_or_create(pk=1)
        went_back = is_known or row.count < witnessed or _is_a_copy()
        outcome = after_restore.make_fair() if went_back else None
        if went_back:
            audience.put_back()
        row.count = max(row.count, witnessed) + 1
        row.save()
        _note_as_the_original()
    _witness(row.count)
    audience.note()
    if outcome and not is_known:
        logger.warning("The database has been restored from a backup. %s", outcome)
    return outcome


def _is_a_copy() -> bool:
    if connection.vendor == "sqlite":
        return bool(run("PRAGMA user_version").fetchone()[0] == copies.MARK)
    sql = "SELECT written_by NOT IN ('', xmin::text) FROM runner_continuity"
    return bool(run(sql).fetchone()[0])


def _note_as_the_original() -> None:
    if connection.vendor == "sqlite":
        run("PRAGMA user_version=0")
    else:
        run("UPDATE runner_continuity SET written_by = pg_current_xact_id()::xid::text")


def _file() -> Path:
    """One for each kind of database, since a move to PostgreSQL loses nothing."""
    return Path(settings.DATA_DIR, f"{connection.vendor}.count")


def _witnessed() -> int:
    try:
        return int(_file().read_text())
    except (OSError, ValueError):
        return 0


def _witness(count: int) -> None:
    draft = _file().with_suffix(f".{os.getpid()}")
    with suppress(OSError):  # a full disk leaves the older count, which misleads nobody
        try:
            draft.write_text(str(count))
            draft.replace(_file())
        finally:
            draft.unlink(missing_ok=True)
