from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

BATCH = 100


def in_batches(rows: QuerySet[Any]) -> Iterator[list[int]]:
    """Their keys, in short reads. One long read would let SQLite's journal grow meanwhile."""
    keys, last = rows.order_by("pk").values_list("pk", flat=True), 0
    while batch := list(keys.filter(pk__gt=last)[:BATCH]):
        yield batch
        last = batch[-1]
