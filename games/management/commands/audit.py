import sys
from typing import Any

from django.core.management import BaseCommand

from accounts.models import User
from games.management.base import progress_bar, require_migrated
from games.matches.models import Match
from games.tournaments.models import Tournament
from games.upkeep.audit import Audit


class Command(BaseCommand):
    help = "Replay every log, and check its dice and all that is derived from it."

    def handle(self, **options: Any) -> None:
        require_migrated()
        matches, players = Match.objects.count(), User.objects.count()
        tournaments = Tournament.objects.count()
        found = 0
        with progress_bar(matches + players + tournaments, "checks") as bar:
            for mismatch in Audit().run(bar.update):
                found += 1
                with bar.external_write_mode():
                    self.stdout.write(mismatch)
        self.stdout.write(f"Matches: {matches}. Players: {players}. Mismatches: {found}.")
        if found:
            sys.exit(1)
