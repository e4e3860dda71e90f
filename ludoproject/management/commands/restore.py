from argparse import ArgumentParser
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from games.management.base import file_path
from games.runner import audience, restores
from games.upkeep import copies, restoring
from ludoproject import datadir
from runtime import migrations


class Command(BaseCommand):
    help = "Put a backup in the place of a SQLite site's database, which is kept."
    # Some of them open the database, which may be damaged.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=file_path)
        parser.add_argument("--noinput", "--no-input", action="store_true", help="do not ask first")

    def handle(self, *, file: Path, noinput: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "For PostgreSQL, stop the site, and restore into an empty database: "
                'pg_restore --no-owner --dbname="$DATABASE_URL" FILE. '
                "Then run `migrate` and `after_restore`."
            )
        if problem := datadir.problem(settings.DATA_DIR) or datadir.left_sqlite(settings.DATA_DIR):
            raise CommandError(problem)
        try:
            with FileLock(settings.DATA_DIR / datadir.SERVING).acquire(blocking=False):
                self._restore(file, asks=not noinput)
        except Timeout:
            raise CommandError("The site is running. Stop it first.") from None
        except copies.CopyError as error:
            raise CommandError(f"{error} Nothing was restored.") from None

    def _restore(self, file: Path, *, asks: bool) -> None:
        with restoring.checked(file) as draft:
            if asks and not _is_agreed(file):
                raise CommandError("Nothing was restored. Answer yes, or pass --noinput.")
            if copies.live().exists():
                with closing(connection), suppress(DatabaseError):  # it may be damaged
                    audience.note()
            kept = restoring.put_in_place(draft)
        self.stdout.write(f"Restored {file}.")
        if kept:
            self.stdout.write(f"The database that it replaced is kept as {kept}")
        # It is not migrated here, since the host may be on the way back to that version.
        if migrations.pending():
            self.stdout.write(
                "It is from an older version. This version's next start upgrades it, and renews "
                "the dice. An older one may repeat the rolls of matches in play: void those."
            )
        else:
            self.stdout.write(str(restores.look(is_known=True)))


def _is_agreed(file: Path) -> bool:
    try:
        answer = input(
            f"The site in {settings.DATA_DIR} will go back to {file}.\n"
            "Rated matches that were in play then will count for nothing. Go on? (yes/no) "
        )
    except (EOFError, KeyboardInterrupt):
        return False
    return answer.strip().lower() in ("y", "yes")
