from typing import Any

from django.core.management import BaseCommand

from accounts.models import User
from games.management.base import progress_bar, require_migrated
from games.matches.models import Match
from games.ratings import ledger, wins
from games.upkeep.batches import in_batches
from runtime.database import with_rests


class Command(BaseCommand):
    help = "Make every rating and count of wins again from the matches. The site may be running."

    def handle(self, **options: Any) -> None:
        require_migrated()
        with progress_bar(Match.objects.exclude(settled_as=None).count(), "matches") as bar:
            ledger.rebuild(lambda done: bar.update(done - bar.n))
        with progress_bar(User.objects.count(), "players") as bar:
            for user_ids in with_rests(in_batches(User.objects.all())):
                wins.recount(user_ids)
                bar.update(len(user_ids))
        self.stdout.write(f"Rated matches: {Match.objects.counted().count()}.")
