"""Running SQL that is written out, for the few queries that every move or every socket makes."""

from collections.abc import Callable, Collection, Sized
from datetime import datetime
from functools import cache
from itertools import chain
from typing import Any

from django.db import connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Rows = QuerySet[Any, Any]

MAX_PREPARED = 50  # values


def run(sql: str, *values: Any, often: bool = False) -> Any:
    """Return the cursor. `often` keeps its plan, so it is for SQL that finds rows by their keys."""
    connection: Any = connections["default"]
    stored = [
        connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
        for value in values
    ]
    # A crowd's keys seldom come twice in the same number.
    prepares = often and len(values) <= MAX_PREPARED and connection.vendor == "postgresql"
    cursor = connection.preparing_cursor() if prepares else connection.cursor()
    cursor.execute(sql, stored)
    return cursor


def slots(values: Sized) -> str:
    """A placeholder for each. For none it is NULL, which `IN` matches with nothing."""
    return ", ".join(["%s"] * len(values)) or "NULL"


def among(values: Collection[object]) -> RawSQL | tuple[()]:
    """For `__in`. Django would prepare each of a crowd's keys by itself, at ten times the cost."""
    return RawSQL(slots(values), tuple(values)) if values else ()


def prepared(query: Callable[[Collection[Any]], Rows]) -> Callable[[Collection[Any]], list[Any]]:
    """The rows of a query that the ORM writes only once, since that takes ten times its running.

    It must pass its keys to `among`, and depend on nothing else, such as the time. Its values
    come as the driver gives them.
    """
    hole = object()
    written = cache(lambda: query([hole]).query.sql_with_params())

    def rows(keys: Collection[Any]) -> list[Any]:
        sql, values = written()
        filled = [keys if value is hole else [value] for value in values]
        return list(run(sql % tuple(map(slots, filled)), *chain(*filled)).fetchall())

    return rows
