"""Reviews of a match that was stopped, after which several sides may share first place."""

from dataclasses import replace

import pytest

from games.bots.analysis import analyse
from games.engine import HOME, PRESETS, Move, Record, Roll, Rules, Setup, Stop
from games.flows.settle import settle
from games.matches import play
from games.matches.choices import Actor
from games.reviews import backlog
from games.reviews.findings import Cause, Hands, find
from games.reviews.models import Mistake
from games.upkeep.audit import Audit
from tests.matches.playing import log_until, now, write_log
from tests.reviews.reviewing import RULES

RED, GREEN, YELLOW, BLUE = COLORS = Rules().board.colors


def review(record):
    return find(record, Hands(["player"] * len(record.events), (), {}, {}), list(analyse(record)))


def stop(match):
    play.stop(now(match), Actor.CLOCK)
    settle(match.code)
    assert backlog.attend_to_one()
    return f"/matches/{match.code}/review/"


@pytest.mark.parametrize(("teams", "share"), [(False, 0.25), (True, 0.5)])
def test_level_sides_split_the_last_chance(teams, share):
    found = review(Record(Rules(teams=teams), COLORS, (Roll(RED, 6), Stop())))
    assert (found.winners, found.decided_by) == (COLORS, Cause.STOP)
    assert found.estimates[-1].chances == [share] * 4
    assert [totals.choices for totals in found.totals.values()] == [0] * 4


def test_a_stop_after_the_winning_move_decided_nothing():
    pawns = {RED: (53, -1, -1, -1), GREEN: (1, -1, -1, -1), YELLOW: (1, -1, -1, -1)}
    rules, events = replace(PRESETS["quick"], play_on=True), (Roll(RED, 3), Move(RED, 0), Stop())
    found = review(Record(rules, tuple(pawns), events, Setup(RED, pawns)))
    assert (found.winners, found.stopped, found.worth[Cause.STOP]) == ((RED,), False, 0)


def test_the_page_and_the_api_name_no_one_winner_of_a_shared_first_place(client, seat, ann, bob):
    page = stop(seat(ann, bob))
    assert "The match was stopped, and first place is shared." in client.get(page).text
    given = client.get(f"/api/v1{page}").json()
    assert (given["winners"], given["decided_by"]) == (["red", "yellow"], "stop")
    assert given["positions"][-1]["chances"] == {"red": 0.5, "yellow": 0.5}
    assert list(Audit().run()) == []


def test_a_stopped_match_has_accuracy_and_mistakes_as_any_other(client, seat, ann, bob):
    match = seat(ann, bob, rules=RULES)
    write_log(match, log_until(RULES, 2, lambda state: HOME in state.pawns_of(RED)))
    page = stop(match)
    assert "The match was stopped, with" in client.get(page).text
    assert all(player.accuracy is not None for player in now(match).players)
    assert Mistake.objects.exists()
    worst = client.get(f"/api/v1{page}").json()["mistakes"][0]
    assert client.get(f"{page}{worst['at']}/").status_code == 200
