"""Nobody gains from a round whose call they did not answer."""

import pytest

from games.flows import withdraw
from games.flows.close_account import close_account
from games.tournaments import organising, scoring, snapshot
from games.tournaments.models import Slot
from tests.moderation.judging import sanction
from tests.ratings.standings import mismatches
from tests.tournaments.holding import LATE, Event, crowd

pytestmark = pytest.mark.usefixtures("_audited")

LEAGUE = {"format": "league", "rounds": 1}
both_formats = pytest.mark.parametrize("terms", [{}, LEAGUE], ids=["knockout", "league"])


def row_of(event, player):
    return next(
        row for entrant, row in snapshot.read(event.now).standings if entrant.user == player
    )


@both_formats
@pytest.mark.parametrize(("field", "seats"), [(4, 2), (3, 4), (4, 4)])
@pytest.mark.parametrize("way", ["withdraw", "removed", "suspended", "close"])
def test_one_whose_opponents_all_leave_gains_nothing_without_answering(
    time, mod, terms, field, seats, way
):
    event = Event(time, crowd(field), seat_count=seats, **terms)
    table = next(table for table in event.tables() if event.organiser in table)
    for leaver in set(table) - {event.organiser}:
        {
            "withdraw": lambda user: withdraw.from_tournament(event.code, user.pk),
            "removed": lambda user: event.do(organising.remove, user),
            "suspended": lambda user: sanction(mod, user, "suspend"),
            "close": close_account,
        }[way](leaver)
    assert Slot.objects.called([event.organiser.pk]).exists()
    event.wait(LATE)
    row = row_of(event, event.organiser)
    assert (event.now.cancellation, row.points, row.place) == ("deserted", 0, None)


@both_formats
@pytest.mark.parametrize("answers_first", [False, True])
def test_one_who_answers_wins_at_once_when_their_opponents_have_left(time, terms, answers_first):
    stayer, *leavers = players = crowd(3)
    event = Event(time, players, seat_count=4, **terms)
    if answers_first:
        event.arrive(stayer)
    for leaver in leavers:
        withdraw.from_tournament(event.code, leaver.pk)
    event.arrive(stayer)
    assert event.places()[stayer] == 1


@both_formats
def test_a_bye_that_is_not_answered_is_lost(client, time, terms):
    event = Event(time, crowd(3), **terms)
    pair, [absent] = event.tables()
    client.force_login(absent)
    assert "Take your seat, or you lose it" in client.get(event.url).text
    event.play(*pair)
    event.wait(LATE)
    assert [event.places()[player] for player in (*pair, absent)] == [1, 2, None]
    assert row_of(event, absent).points == 0
    page = client.get(event.url).text
    assert "You missed the call" in page
    assert f"{absent}</span> (Absent)" in page


def test_a_bye_that_is_answered_scores_and_earns_a_place(time):
    event = Event(time, crowd(3), format="league", rounds=2)
    pair, [lucky] = event.tables()
    event.arrive(lucky)
    event.play(*pair)
    event.arrive(*pair)
    event.wait(LATE)
    assert row_of(event, lucky).points == 6
    assert event.places()[lucky] is not None


def test_a_missed_round_adds_nothing_to_a_tie_break(time):
    event = Event(time, crowd(4), **LEAGUE)
    (came, absent), (winner, loser) = event.tables()
    event.arrive(came)
    event.play(winner, loser)
    event.wait(LATE)
    assert (row_of(event, absent).strength, row_of(event, loser).strength) == (0, 6)


def test_the_audit_finds_a_walkover_that_is_tampered_with_to_have_no_answer(time):
    event = Event(time, crowd(4))
    came = event.tables()[0][0]
    event.arrive(came)
    event.wait(LATE)
    Slot.objects.update(arrived=False)
    [found] = mismatches()
    assert f"{came} has a place, and did not answer".lower() in found


def test_a_change_to_scoring_leaves_finished_standings_as_they_were(time, monkeypatch):
    event = Event(time, crowd(4), **LEAGUE)
    event.play_out()
    announced = snapshot.read(event.now).standings
    with monkeypatch.context() as later:
        later.setitem(scoring.POINTS, 2, (1, 0))
        assert snapshot.read(event.now).standings == announced
