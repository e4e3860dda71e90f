"""The `ludo` command of an installed site, which `manage.py` is in a checkout."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludoproject.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("LUDO_DEBUG", "true")
    execute_from_command_line()
