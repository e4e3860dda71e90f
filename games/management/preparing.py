"""Bringing a site's data up to date, while other processes may be starting too."""

import hashlib
import os
import time

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

# The parts of django-htmx and django-ninja that no page loads.
UNUSED_STATIC_FILES = ["*-4.js", "*-4.min.js", "redoc.*"]
MIGRATION_LOCK = 0x4C55444F  # any number that no other program on the database uses


def migrate() -> None:
    if connection.vendor != "postgresql":
        call_command("migrate", interactive=False, verbosity=0)
        return
    with connection.cursor() as cursor:
        while not cursor.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK]).fetchone()[0]:
            time.sleep(0.2)
        try:
            call_command("migrate", interactive=False, verbosity=0)
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def collect_static_files() -> None:
    """Unless none has changed: compressing them is most of the time that a restart takes."""
    sources = sorted(
        (path, (stat := os.stat(storage.path(path))).st_size, stat.st_mtime_ns)
        for finder in get_finders()
        for path, storage in finder.list(UNUSED_STATIC_FILES)
    )
    stamp = settings.STATIC_ROOT / f"collected-{hashlib.sha256(repr(sources).encode()).hexdigest()}"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists():
            # Cleared, since Django would keep a newer copy over a file that has been rolled back.
            options = {"interactive": False, "verbosity": 0, "clear": True}
            call_command("collectstatic", ignore=UNUSED_STATIC_FILES, **options)
            stamp.touch()
