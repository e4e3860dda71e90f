"""Sharing the database: with other processes that are starting too, and with play."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from itertools import chain
from typing import Any, TypeVar

from django.core.management import call_command
from django.db import connection
from django.db.models import Model, QuerySet

from runtime.sql import run, slots

MIGRATION_LOCK = 0x4C55444F  # any number that no other program on the database uses
# SQLite keeps no queue for its lock. A writer that waits tries again, at first within 25 ms.
WORK_SECONDS, REST_SECONDS = 0.04, 0.03
BATCH = 200  # rows

T = TypeVar("T")


def with_rests(items: Iterable[T]) -> Iterator[T]:
    """For a job of many short transactions, between which a move would never find the lock free."""
    rested_at = time.monotonic()
    for item in items:
        if time.monotonic() - rested_at > WORK_SECONDS:
            time.sleep(REST_SECONDS)
            rested_at = time.monotonic()
        yield item


def delete_gradually(rows: QuerySet[Any], most: int | None = None) -> int:
    """Outside any transaction. Return how many there were."""
    keys = list(rows.values_list("pk", flat=True)[:most])
    for first in with_rests(range(0, len(keys), BATCH)):
        rows.filter(pk__in=keys[first : first + BATCH]).delete()
    return len(keys)


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """`bulk_create` for plain values, which holds the lock for a fifth of the time.

    `executemany` would, after each row, wait for any other thread that wants the interpreter.
    """
    into = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)})"
    for first in range(0, len(rows), BATCH):
        batch = rows[first : first + BATCH]
        run(f"{into} VALUES {', '.join([f'({slots(columns)})'] * len(batch))}", *chain(*batch))


def migrate() -> None:
    with _one_at_a_time() if connection.vendor == "postgresql" else nullcontext():
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """The lock is a transaction's. A session's would stay behind in a pooler's connection."""
    # Past Django's pool, which would only say that it had waited in vain for a connection.
    with closing(connection.Database.connect(**connection.get_connection_params())) as holder:  # type: ignore[attr-defined]
        take = "SELECT pg_try_advisory_xact_lock(%s)"
        while not holder.execute(take, [MIGRATION_LOCK]).fetchone()[0]:
            holder.rollback()
            time.sleep(0.2)
        yield
        holder.rollback()
