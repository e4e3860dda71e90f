"""Counting a match that has ended into ratings and totals, exactly once."""

from django.db import transaction

from games.engine import Color
from games.matches import news, players, records, revisions, stakes, tally
from games.matches.choices import PLAYED, Stakes, Status
from games.matches.models import Match
from games.ratings import ledger, wins
from games.ratings.models import Totals
from games.tournaments.models import Tournament


def settle(code: str) -> None:
    """A crash undoes all of it and leaves the match due. A second call finds nothing to do."""
    ended = Match.objects.filter(code=code, status__in=PLAYED, settled_as=None).first()
    if ended is None:
        return
    # Before the locks, since the log of a match that has ended cannot change.
    record, entries = records.read(ended)
    tallies = tally.count(record)
    is_rated = ended.status == Status.FINISHED and ended.stakes == Stakes.RATED
    final_stakes = stakes.at_the_end(record) if is_rated else ended.stakes
    with transaction.atomic():
        totals = Totals.locked()
        match = revisions.locked(code)
        if match.settled_as is not None:
            return
        match.settled_as = totals.settled = totals.settled + 1
        totals.faces = tally.add_faces(totals.faces, tallies.values())
        totals.save()
        match.stakes = final_stakes
        seats = list(match.seats.all())
        spared = stakes.spared(record, entries, seats, rated=match.counts)
        for seat in seats:
            match.seats.filter(pk=seat.pk).update(
                credit=players.credit(seat),
                spared=seat.spared or seat in spared,
                **tallies[Color(seat.color)].columns,
            )
        revisions.publish(match)
        if match.counts:
            ledger.enter(totals.settled)
            wins.add(match)
        if match.status == Status.FINISHED:
            news.finished(match)
        if match.tournament_code:
            Tournament.objects.filter(code=match.tournament_code).touch()
