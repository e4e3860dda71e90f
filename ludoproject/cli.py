"""The `ludo` command of an installed site, which `manage.py` is in a checkout."""

import atexit
import gc
import os
import sys

from django.core.management import execute_from_command_line

from ludoproject import __version__


def main() -> None:
    if sys.argv[1:2] == ["version"] or "--version" in sys.argv:
        print(f"Ludo {__version__}")  # where Django would give its own
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludoproject.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("LUDO_DEBUG", "true")
    # Searching the loaded modules for garbage, while loading and at exit, is a third of a command.
    gc.set_threshold(5000)
    atexit.register(gc.freeze)
    execute_from_command_line()
