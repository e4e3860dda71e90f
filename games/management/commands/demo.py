from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.flows import demo
from games.management.base import progress_bar, whole_number
from games.management.preparing import migrate
from games.matches.errors import RefusedError


class Command(BaseCommand):
    help = "Fill an empty site with demo players and matches, so that it has rankings and replays."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--matches", type=whole_number(10**6), default=100, help="default: 100")

    def handle(self, *, matches: int, **options: Any) -> None:
        migrate()
        try:
            cast = demo.prepare()
        except RefusedError as refusal:
            raise CommandError(str(refusal)) from None
        with progress_bar(matches, "matches") as bar:
            for _ in demo.play(cast, matches):
                bar.update()
        self.stdout.write(
            f"Demo matches added to {settings.DATA_DIR}: {matches}.\n"
            "Start the site, and open /rankings/ or /matches/."
        )
