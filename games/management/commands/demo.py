from argparse import ArgumentParser
from itertools import chain
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.management.base import progress_bar, whole_number
from games.matches.errors import RefusedError
from games.upkeep import demo, demo_arena, demo_club, demo_cup, demo_evening
from runtime.database import migrate

WITH_A_CUP = 10  # with fewer matches, a tournament would be most of them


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
        played = demo.play(cast, matches)
        if matches >= WITH_A_CUP:
            plain = demo.play(cast, matches - demo_cup.MATCHES - demo_arena.MATCHES - 1)
            played = chain(
                plain, demo_cup.hold(cast), demo_arena.hold(cast), demo_evening.hold(cast)
            )
        with progress_bar(matches, "matches") as bar:
            for _ in played:
                bar.update()
        demo_club.found(cast)
        self.stdout.write(
            f"Demo matches added to {settings.DATA_DIR}: {matches}.\n"
            "Start the site, and open /rankings/, /matches/, /clubs/ or /tournaments/."
        )
