from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from accounts.models import User
from games.management.base import progress_bar, require_migrated
from games.matches.models import Match
from games.ratings import ledger, wins


class Command(BaseCommand):
    help = "Make every rating and count of wins again from the matches. Stop the site first."

    def handle(self, **options: Any) -> None:
        require_migrated()
        matches = Match.objects.counted().count()
        with transaction.atomic(), progress_bar(matches, "matches") as bar:
            ledger.rebuild(progress=bar.update)
            for user_id in User.objects.values_list("pk", flat=True):
                wins.recount(user_id)
        self.stdout.write(f"Rated matches: {matches}.")
