"""Fills the site in LUDO_DATA_DIR with whole matches: copies of a few, among many players."""

# ruff: noqa: E402
import sys
from collections.abc import Sequence
from copy import copy
from datetime import timedelta
from random import Random

import django

django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from games.chat.models import Message, Room
from games.engine import Rules
from games.matches import records, tables, tally
from games.matches.choices import Status
from games.matches.models import DiceSecret, Match, Seat, new_code
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.ratings.models import Totals
from games.reviews.models import Mistake
from games.upkeep import demo
from runtime.sql import run
from tests.visitors import PASSWORD

PLAYED = 40
MATCHES_PER_PLAYER = 4
KEEN_SHARE = 0.075  # of all matches, that player0 is in
OPEN_MATCHES = 40  # of player0's
LEFT_OVER = 1000  # cancelled tables, and name-only accounts that were never used
SPAN = timedelta(days=365)

COPY_LOGS = """
    INSERT INTO matches_matchevent (match_id, seq, seat_id, kind, die, pawn, player_seed, actor, at)
    SELECT copy.id, e.seq, seat.id, e.kind, e.die, e.pawn, e.player_seed, e.actor, e.at
    FROM matches_match copy
    JOIN matches_matchevent e ON e.match_id = %s
    JOIN matches_seat played ON played.id = e.seat_id
    JOIN matches_seat seat ON seat.match_id = copy.id AND seat.color = played.color
    WHERE copy.id = %s ORDER BY e.seq"""


@transaction.atomic
def populate(count: int, played: Sequence[Match]) -> None:
    if connection.vendor == "postgresql":
        run("SET LOCAL session_replication_role = replica")  # checking the keys would take minutes
    chance, now, totals = Random(1), timezone.now(), Totals.locked()
    names = (f"player{number}" for number in range(count // MATCHES_PER_PLAYER))
    keen, *others = User.objects.bulk_create(User(username=name) for name in names)
    tallies = {one: tally.count(records.read(one)[0]).values() for one in played}
    secrets = dict(DiceSecret.objects.values_list("match", "seed"))
    for number in range(len(played) + 1, count + 1):
        match = copy(model := chance.choice(played))
        players = chance.sample(others, model.seat_count)
        if chance.random() < KEEN_SHARE:
            players[chance.randrange(len(players))] = keen
        match.pk, match.code, match.host, match.settled_as = None, new_code(), players[0], number
        match.started_at = match.ended_at = now - SPAN * (1 - number / count)
        match.save()
        seats = list(map(copy, model.seats.all()))
        for seat, user in zip(seats, players, strict=True):
            seat.pk, seat.match, seat.user = None, match, user
        Seat.objects.bulk_create(seats)
        DiceSecret.objects.create(match=match, seed=secrets[model.pk])
        run(COPY_LOGS, model.pk, match.pk)
        totals.settled, totals.faces = number, tally.add_faces(totals.faces, tallies[model])
    totals.save()


@transaction.atomic
def add_the_rest() -> None:
    """What else the keen player has, a moderator, and more than one round of pruning deletes."""
    keen, now = User.objects.get(username="player0"), timezone.now()
    keen.set_password(PASSWORD)
    keen.save()
    User.objects.create_superuser("moderator", password=PASSWORD)
    seats, hello = list(keen.seats.all()), {"room": Room.PLAYERS, "text": "Hello", "author": keen}
    for at in (now - SPAN, now):
        Message.objects.bulk_create(Message(match_id=s.match_id, at=at, **hello) for s in seats * 5)
        Notice.objects.bulk_create(Notice(user=keen, kind=Kind.WARN, at=at) for _ in seats)
    Mistake.objects.bulk_create(
        Mistake(seat=seat, at=at, loss=0.1, options=[]) for seat in seats for at in range(5)
    )
    others = list(User.objects.filter(username__startswith="player").exclude(pk=keen.pk))
    for other in others[:OPEN_MATCHES]:
        tables.create(other.pk, tables.Terms(Rules(), 2), [Seat(user=keen), Seat(user=other)])
    for other in others[:LEFT_OVER]:
        table = tables.create(other.pk, tables.Terms(Rules(), 2), [Seat(user=other)])
        Match.objects.filter(pk=table.pk).update(
            status=Status.CANCELLED, ended_at=now - SPAN, due_at=None
        )
    User.objects.bulk_create(
        User(username=f"visitor{number}", name_only=True, date_joined=now - SPAN)
        for number in range(min(LEFT_OVER, len(others)))
    )


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    list(demo.play(demo.prepare(), PLAYED))
    populate(int(sys.argv[1]), list(Match.objects.with_players()))
    add_the_rest()
    call_command("rebuild_ratings")
    if connection.vendor == "postgresql":
        run("VACUUM ANALYZE")  # as it would have by itself, on a site that grew slowly
