"""Hours and weeks in seconds. tests/faults/test_soak.py does the like to a real server."""

from collections import Counter
from random import Random

from accounts.models import User
from games.engine import PRESETS, Record, places, replay
from games.engine.board import SEATING
from games.matches import absence, seating
from games.matches.models import Match
from tests.matches.playing import now, play_on, resign
from tests.runner.time import restart


def test_fifty_matches_all_end_whoever_leaves_and_however_often_the_server_does(time, seat):
    chance = Random(3)
    users = User.objects.bulk_create(User(username=f"player{number}") for number in range(200))
    matches = []
    for number in range(50):
        paired, seats = number % 2 == 0, chance.choice([2, 2, 3, 4])
        people = [users.pop() for _ in range(seats if paired else chance.randint(1, seats))]
        clock = "standard" if paired else chance.choice(["fast", "standard", "no_rush"])
        match = seat(*people, seats=seats, rules=PRESETS["quick"], clock=clock, paired=paired)
        for free in range(seats - len(people)):
            if chance.random() < 0.5:
                seating.add_bot(match.code, match.host_id, "greedy")
            else:
                seating.add_guest(match.code, match.host_id, f"Guest {free}")
        matches.append(match)

    gone = set()
    for _ in range(40):
        for match in matches:
            if not (seen := now(match)).on_turn or not seen.people:
                continue
            someone, fate = chance.choice(seen.people), chance.random()
            if fate < 0.06:
                gone.add(someone.owner_id)
            elif fate < 0.09:
                gone.discard(someone.owner_id)
                absence.come_back(match.code, someone.owner_id)
            elif fate < 0.1:
                resign(match, User(pk=someone.owner_id), someone.seat_id)
            elif not seen.on_turn.bot and seen.on_turn.owner_id not in gone:
                play_on(match, 1)
        if chance.random() < 0.15:
            restart(time, seconds=chance.choice([1, 60, 86400]))
        time.run_for(seconds=8)
    time.run_for(days=60)

    restart(time, seconds=1)
    for match in Match.objects.all():
        colors = {seat.pk: seat.color for seat in match.seats.all()}
        entries = match.events.order_by("seq")
        assert [entry.seq for entry in entries] == list(range(1, match.seq + 1))
        by_name = {color.value: color for color in SEATING[match.seat_count]}
        events = tuple(entry.as_event(by_name[colors[entry.seat_id]]) for entry in entries)
        final = places(replay(Record(match.rules, SEATING[match.seat_count], events)))
        assert (match.status, match.due_at) == ("finished" if final else "aborted", None)
        if final:
            assert dict(match.seats.values_list("color", "place")) == final
    endings = Counter(Match.objects.values_list("reason", flat=True))
    assert endings.total() == 50
    assert endings[""]
    assert endings["abandoned"]
