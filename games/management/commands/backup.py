import os
import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

PAGES_AT_ONCE = 1000  # 4 MB


class Command(BaseCommand):
    help = "Copy a SQLite site's database to a new file, as of one moment. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=lambda text: Path(text.strip()).expanduser())

    def handle(self, *, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                'For PostgreSQL: pg_dump --format=custom --file=FILE "$DATABASE_URL"'
            )
        live = Path(connection.settings_dict["NAME"])
        if file.exists():
            raise CommandError(f"{file} exists already. Name a new file.")
        try:
            if not _holds_a_site(live):
                raise CommandError(
                    f"{settings.DATA_DIR} holds no site. Set LUDO_DATA_DIR to a site's."
                )
            # Under its own name only once it is whole.
            with TemporaryDirectory(dir=file.parent) as folder:
                draft = Path(folder, file.name)
                draft.touch(mode=0o600)  # it holds passwords' hashes and dice secrets
                _copy(live, draft)
                os.replace(draft, file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise CommandError(f"Cannot copy {live} to {file}: {error}.") from None
        self.stdout.write(f"Saved {file} ({file.stat().st_size:,} bytes).")


def _holds_a_site(live: Path) -> bool:
    """Any command that is run on a wrong folder leaves an empty database there."""
    if not live.exists():
        return False
    with closing(sqlite3.connect(live)) as source:
        return source.execute("SELECT 1 FROM sqlite_master").fetchone() is not None


def _copy(live: Path, draft: Path) -> None:
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA fullfsync=ON")  # for macOS
        source.execute("BEGIN")  # or every move would make the copying start again
        source.execute("SELECT 1 FROM sqlite_master").fetchall()
        with draft.open("r+b") as file:
            # Little by little, or a move's own write to the disk would queue behind all of it.
            source.backup(copy, pages=PAGES_AT_ONCE, progress=lambda *_: os.fsync(file))
        source.rollback()
        # So that the copy is one file, wherever it is opened.
        copy.execute("PRAGMA journal_mode=DELETE")
        if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
