"""Red is losing a rated match, and tries whatever the site lets her, in any order."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from django.urls import reverse

from games.engine import HOME, PRESETS, Color, side_of
from games.flows.block import block
from games.matches import absence, schedule
from games.matches.errors import RefusedError
from games.web.table.urls import urlpatterns
from tests.matches.playing import (
    change,
    finish_turn,
    log_until,
    now,
    play_on,
    red,
    resign,
    write_log,
)
from tests.ratings.standings import points

OFFICIAL = PRESETS["official"]
TABLES = {
    "no rush": ("1v1", 2, OFFICIAL, {"clock": "no_rush"}),
    "paired": ("1v1", 2, OFFICIAL, {"clock": "standard", "paired": True}),
    "three": ("multi", 3, OFFICIAL, {"clock": "fast"}),
    "teams": ("2v2", 4, replace(OFFICIAL, teams=True), {"clock": "no_rush"}),
    "paired teams": ("2v2", 4, replace(OFFICIAL, teams=True), {"clock": "fast", "paired": True}),
}
TRIES = 12  # too few to bring her pawns home


@cache
def lost_for_red(rules, seats):
    def is_lost(state):
        home = {color: state.pawns_of(color).count(HOME) for color in state.colors}
        hers = side_of(rules, Color.RED)
        return not any(home[color] for color in hers) and max(home.values()) >= 2

    return log_until(rules, seats, is_lost)


class Trickster:
    def __init__(self, match, client, time, chance):
        self.match, self.client, self.time, self.chance = match, client, time, chance
        seats = match.seats.filter(color__in=side_of(match.rules, Color.RED)).order_by("color")
        self.side = [seat.user for seat in seats]
        self.rivals = match.seats.exclude(user__in=self.side)

    def post_to_any_route(self, user):
        """Those of a table, and so any that is added later."""
        seat = self.chance.choice(now(self.match).players).seat_id
        route = self.chance.choice([one for one in urlpatterns if "code" in one.pattern.converters])
        parts = {"code": self.match.code, "seat_id": seat, "seq": now(self.match).log.seq}
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda part: str(parts[part[1]]), str(route.pattern))
        self.client.force_login(user)
        self.client.post(path, {"action": "stop", "seat": seat, "auto_roll": "on"})

    def hand_over(self, user):
        absence.stand_in(self.match.code, user.pk, now(self.match).player(user.pk).seat_id)

    def come_back(self, user):
        absence.come_back(self.match.code, user.pk)

    def block_a_rival(self, user):
        block(user.pk, self.rivals[0].user_id)

    def play(self, user):
        play_on(self.match, 1)

    def wait(self, user=None):
        """For the server's next step. Her rivals play at once."""
        if now(self.match).on_turn.user_id in [seat.user_id for seat in self.rivals]:
            play_on(self.match, 1)
        else:
            self.time.skip_to(max(schedule.next_duty(now(self.match)).at, self.time.now))
            self.time.tick()

    def resign_while_the_rivals_are_away(self, user):
        for seat in self.rivals:
            change(self.match, seat, away_since=self.time.now, missed_turns=2)
        self.client.force_login(user)
        self.client.post(reverse("act", args=[self.match.code]), {"action": "resign"})
        for seat in self.rivals:
            absence.come_back(self.match.code, seat.user_id)

    def try_one(self):
        tricks = [self.hand_over, self.come_back, self.block_a_rival, self.play]
        tricks += [self.resign_while_the_rivals_are_away, *[self.post_to_any_route, self.wait] * 5]
        with suppress(RefusedError):
            self.chance.choice(tricks)(self.chance.choice(self.side))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", TABLES)
def test_nothing_gets_a_losing_side_out_of_a_rated_match(
    seat, client, time, ann, bob, cat, dan, kind, seed
):
    pool, seats, rules, terms = TABLES[kind]
    match = seat(*[ann, bob, cat, dan][:seats], seats=seats, rules=rules, rated=True, **terms)
    write_log(match, lost_for_red(rules, seats))
    trickster = Trickster(match, client, time, Random(f"{kind} {seed}"))
    for _ in range(TRIES):
        if now(match).on_turn:
            trickster.try_one()
    while now(match).on_turn:
        trickster.wait()
    time.tick()
    assert now(match).status == "finished"
    assert all(points(user, pool) < 1500 for user in trickster.side)


def test_a_seat_that_a_stand_in_has_rolled_for_is_no_no_show(time, seat, ann, bob):
    match = seat(ann, bob, rated=True)
    write_log(match, lost_for_red(OFFICIAL, 2))
    match.events.update(actor="bot")
    time.run_for(days=30)
    assert now(match).status == "finished"


def test_handing_over_for_a_moment_does_not_reset_the_clock(time, seat, ann, bob):
    match = seat(ann, bob)
    on_turn, due = now(match).on_turn, schedule.next_duty(now(match)).at
    time.stop_for(days=2)
    absence.stand_in(match.code, on_turn.user_id, on_turn.seat_id)
    absence.come_back(match.code, on_turn.user_id)
    assert schedule.next_duty(now(match)).at == due


def test_a_friend_who_never_rolls_does_not_undo_a_resignation(time, seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3, rated=True)
    finish_turn(match), finish_turn(match)
    resign(match, red(match).user)
    time.run_for(days=30)
    assert points(red(match).user, "multi") < 1500
