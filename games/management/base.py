"""What the commands that work on a site's data have in common."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import NoReturn

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from tqdm import tqdm


def whole_number(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"expected a whole number from 1 to {most}, not {text!r}")
        return int(text)

    return parse


def progress_bar(total: int, unit: str) -> "tqdm[NoReturn]":
    """With disable=None, tqdm draws on a terminal only."""
    return tqdm(total=total, unit=f" {unit}", leave=False, disable=None)


def require_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            f"{settings.DATA_DIR} holds no site, or one of an older version. "
            "Set LUDO_DATA_DIR to a site's folder, or run `migrate` first."
        )
