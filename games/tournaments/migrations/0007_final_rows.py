"""The first release gave wins without an answer, and broke ties otherwise. Its results stand."""

from collections import Counter
from itertools import permutations
from typing import Any

from django.db import migrations, models

WORTH = {1: (6,), 2: (6, 0), 3: (6, 3, 0), 4: (6, 4, 2, 0)}


def rows_of(tournament: Any) -> list[list[Any]]:
    """A copy of the scoring that knew lenient fixtures."""
    left_in = dict(tournament.entrants.exclude(seed=None).values_list("seed", "left_in"))
    gone = {seed for seed, round in left_in.items() if round}
    rounds, points, wins, strength, ahead, called, came = (Counter[int]() for _ in range(7))
    reached: dict[int, Any] = dict.fromkeys(left_in, (0,))
    meetings = []
    for fixture in tournament.fixtures.filter(decided=True).order_by("round"):
        places = dict(fixture.slots.values_list("entrant__seed", "place"))
        worth, firsts = WORTH[len(places)], list(places.values()).count(1)
        played = sorted((place, seed) for seed, place in places.items() if place)
        through = [s for _, s in played if s not in gone and fixture.round == tournament.round][:1]
        got = dict.fromkeys(places, 0) | {
            seed: sum(worth[:firsts]) // firsts if place == 1 else worth[place - 1]
            for place, seed in played
        }
        points.update(got)
        for seed, place in places.items():
            is_call = len(places) > 1 or not fixture.lenient
            rounds[seed] += 1
            called[seed] += is_call
            came[seed] += is_call and bool(place)
            wins[seed] += place == firsts == 1 and len(played) > 1
            reached[seed] = (fixture.round, seed in through, bool(place), -(place or 0))
        for one, other in permutations(places, 2):
            meetings.append((one, other, got[one] - got[other], places[one] or fixture.lenient))
    for one, other, lead, counts in meetings:
        strength[one] += points[other] if counts else 0
        ahead[one] += (lead > 0) - (lead < 0) if points[one] == points[other] else 0
    gone |= {seed for seed in left_in if called[seed] and not came[seed]}
    league = {s: (points[s], ahead[s], wins[s], strength[s], -s) for s in left_in}
    scores = league if tournament.format == "league" else reached
    order = sorted(sorted(left_in), key=lambda s: (s not in gone, scores[s]), reverse=True)
    place_of = {s: [scores[o] for o in order].index(scores[s]) + 1 for s in set(order) - gone}
    return [[s, place_of.get(s), rounds[s], points[s], wins[s], strength[s]] for s in order]


def keep_results(apps: Any, schema_editor: Any) -> None:
    for tournament in apps.get_model("tournaments", "Tournament").objects.exclude(ended_at=None):
        tournament.final_rows = rows_of(tournament) or None
        tournament.save(update_fields=["final_rows"])
    slots = apps.get_model("tournaments", "Slot").objects
    slots.filter(fixture__lenient=True, place__isnull=False).update(arrived=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_entrants")]

    operations = [
        migrations.AddField("tournament", "final_rows", models.JSONField(null=True, blank=True)),
        migrations.RunPython(keep_results, migrations.RunPython.noop),
        migrations.RemoveField("fixture", "lenient"),
    ]
