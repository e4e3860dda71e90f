#!/usr/bin/env python3
import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludoproject.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("LUDO_DEBUG", "true")
    execute_from_command_line(sys.argv)
