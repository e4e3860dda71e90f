from accounts.models import User
from games.tournaments import entrants, organising, snapshot
from games.tournaments.models import TO_ARRIVE, Tournament
from tests.matches.playing import play_for_real, resign

LATE = TO_ARRIVE.seconds
TERMS = {
    "name": "Club night",
    "format": "knockout",
    "seat_count": 2,
    "preset": "quick",
    "clock": "standard",
    "visibility": "public",
    "rated": False,
}


def crowd(count):
    return [User.objects.create_user(f"Player{number}") for number in range(count)]


class Event:
    """A tournament that the first of its players organises."""

    def __init__(self, time, players, *, start=True, **terms):
        self.time, self.organiser = time, players[0]
        self.code = organising.create(self.organiser.pk, TERMS | terms, plays=False).code
        self.url = f"/tournaments/{self.code}/"
        for player in players:
            entrants.join(self.code, player.pk)
        if start:
            self.do(organising.start)

    def do(self, act, *arguments):
        with organising.own(self.code, self.organiser.pk) as tournament:
            act(tournament, *arguments)

    @property
    def now(self):
        return Tournament.objects.get(code=self.code)

    def tables(self):
        """The players of each table that is not decided, by seed."""
        undecided = snapshot.fixtures(self.now).filter(decided=False)
        return [[slot.entrant.user for slot in fixture.slots.all()] for fixture in undecided]

    def arrive(self, *players):
        for player in players:
            entrants.arrive(self.code, player.pk)

    def match_of(self, player):
        return self.now.fixtures.filter(slots__entrant__user=player).latest("round").match

    def wait(self, seconds=2):
        """The runner looks at tournaments once a second."""
        self.time.run_for(seconds=seconds)
        self.time.run_for(seconds=1)

    def play(self, winner, *losers):
        self.arrive(winner, *losers)
        if losers and self.now.rated:
            play_for_real(self.match_of(winner))
        for loser in reversed(losers):
            resign(self.match_of(winner), loser)
        self.wait()

    def play_out(self):
        """The best seed wins everywhere."""
        while tables := self.tables():
            self.play(*tables[0])

    def places(self):
        return {entrant.user: entrant.place for entrant in self.now.entrants.all()}
