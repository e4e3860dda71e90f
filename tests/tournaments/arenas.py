"""Arenas whose players come and go."""

from datetime import timedelta

from django.utils import timezone

from games.lobby import presence
from games.matches.models import Match
from games.tournaments import snapshot
from tests.matches.playing import now, play_on
from tests.tournaments.holding import Event

TO_BE_SEATED = 20  # seconds


def look_at(code, *users):
    """From now on just these have the page in view."""
    presence.pages.clear()
    for user in users:
        until = timezone.now() + timedelta(days=1)
        presence.pages[user.username] = presence.Page(user.pk, code=code, shows_until=until)


class Arena(Event):
    def __init__(self, time, players, **terms):
        usual = {"format": "arena", "minutes": 40, "seat_count": 4, "clock": "no_rush"}
        super().__init__(time, players, **usual | terms)
        look_at(self.code, *players)

    def live(self):
        return list(Match.objects.open().filter(tournament_code=self.code).order_by("pk"))

    def seated(self):
        for _step in range(TO_BE_SEATED // 2):
            self.time.run_for(seconds=2)
        return [{one.name for one in now(match).players} for match in self.live()]

    def finish(self, match):
        play_on(match, 10_000)

    def points(self):
        return {e.user: row.points for e, row in snapshot.read(self.now).standings}
