"""Pausing, and finishing now."""

from datetime import timedelta

import pytest

from games.matches import absence, questions, seating
from games.matches.choices import Question
from games.matches.errors import RefusedError
from games.matches.models import Seat
from games.ratings import careers
from games.web.table import presenter
from tests.matches.evening import mismatches, present, seat_of, told, until_turn_of
from tests.matches.playing import change, now, play_on

PAUSE, FINISH = Question


@pytest.fixture
def match(time, seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3)
    present(match, time, ann, bob, cat)
    return match


def answer(match, user, agrees=True):
    questions.answer(match.code, user.pk, now(match).asked_at, agrees)


def shown(match, user):
    return presenter.render(now(match), user.pk).replace("\u2068", "").replace("\u2069", "")


def test_a_pause_takes_a_tap_from_each_who_is_there_and_all_are_told(match, time, ann, bob, cat):
    present(match, time, ann, bob)
    questions.ask(match.code, ann.pk, PAUSE)
    assert not now(match).paused_at
    assert "Ann asks to pause." in shown(match, bob)
    assert "Waiting for Bob<" in shown(match, ann)
    for _tap in range(2):
        answer(match, bob)
    assert now(match).paused_at
    assert "match.paused" in told(cat)
    with pytest.raises(RefusedError, match="paused"):
        play_on(match, 1)
    assert not Seat.objects.awaited_from([ann.pk, bob.pk, cat.pk])
    for _tap in range(2):
        questions.resume(match.code, bob.pk)
    assert told(cat) >= {"match.resumed"}
    assert "match.paused" not in told(cat)
    play_on(match, 1)


def test_a_pause_stops_the_clocks_and_the_bots_for_thirty_days(time, seat, ann, bob):
    match = seat(ann, bob, seats=3, clock="fast")
    seating.add_bot(match.code, ann.pk, "greedy")
    for user in (ann, bob):  # to ask the same is to agree
        questions.ask(match.code, user.pk, PAUSE)
    time.run_for(days=29.99)
    assert now(match).log.seq == 0
    time.run_for(seconds=0.01 * 86400 + 1)
    assert not now(match).paused_at
    assert [p.missed_turns for p in now(match).people] == [0, 0]
    assert "match.resumed" in told(ann) & told(bob)


@pytest.mark.parametrize("question", Question)
def test_one_no_ends_it_and_so_does_a_minute_of_silence(match, time, ann, bob, cat, question):
    questions.ask(match.code, ann.pk, question)
    answer(match, bob)
    stale = now(match).asked_at
    answer(match, cat, agrees=False)
    assert "Cat wants to play on" in shown(match, ann)
    time.run_for(seconds=1)
    questions.ask(match.code, ann.pk, question)
    with pytest.raises(RefusedError, match="too late to answer"):
        questions.answer(match.code, cat.pk, stale, True)
    answer(match, cat)
    time.run_for(seconds=60)  # Bob's earlier answer is not kept
    assert (now(match).question, now(match).paused_at, now(match).status) == (None, None, "playing")
    assert "Not everyone answered" in shown(match, ann)


def test_finishing_places_everyone_as_they_stand(match, time, ann, bob, cat):
    play_on(match, 40)
    questions.ask(match.code, ann.pk, FINISH)
    answer(match, bob)
    assert now(match).status == "playing"
    answer(match, cat)
    answer(match, cat)
    time.tick()
    assert match.events.values_list("kind", "actor").latest("seq") == ("stop", "player")
    assert "The players chose to finish here." in shown(match, bob)
    assert all(told(user) & {"match.won", "match.lost", "match.shared"} for user in (ann, bob, cat))
    assert mismatches() == []


def test_nobody_finishes_over_the_head_of_one_not_waited_for_a_day(match, time, ann, bob, cat):
    until_turn_of(match, ann)
    present(match, time, ann, bob)
    time.run_for(days=2)  # it was not Cat for whom they waited
    questions.ask(match.code, ann.pk, FINISH)
    answer(match, bob)
    assert "a day to answer" in shown(match, ann)
    assert "match.asked_to_finish" in told(cat)
    time.run_for(hours=23.9)
    assert now(match).status == "playing"
    time.run_for(hours=0.1)
    assert now(match).status == "finished"


def test_a_stand_in_does_not_answer_for_its_player(match, time, ann, bob, cat):
    present(match, time, ann, bob)
    absence.stand_in(match.code, ann.pk, seat_of(match, cat))
    for user in (ann, bob):
        questions.ask(match.code, user.pk, FINISH)
    time.run_for(hours=1)
    assert now(match).status == "playing"
    answer(match, cat, agrees=False)
    assert now(match).question is None


def test_a_day_spent_waiting_for_their_turn_counts_but_the_asker_must_confirm(time, seat, ann, bob):
    until_turn_of(match := seat(ann, bob), bob)
    present(match, time, ann)
    time.run_for(days=1)
    for _tap in range(2):
        questions.ask(match.code, ann.pk, FINISH)
    assert now(match).status == "playing"
    answer(match, ann)
    assert now(match).status == "finished"


def test_a_pause_is_no_wait(time, seat, ann, bob):
    until_turn_of(match := seat(ann, bob), bob)
    present(match, time, ann)
    questions.ask(match.code, ann.pk, PAUSE)
    time.run_for(days=5)
    questions.resume(match.code, ann.pk)
    questions.ask(match.code, ann.pk, FINISH)
    time.run_for(hours=23)
    assert now(match).status == "playing"


def test_a_rated_slow_match_pauses_only_if_all_agree_and_no_holiday_is_lost(time, seat, ann, bob):
    play_on(match := seat(ann, bob, rated=True), 10)
    until_turn_of(match, bob)
    present(match, time, ann)
    questions.ask(match.code, ann.pk, PAUSE)
    time.run_for(days=1)
    assert not now(match).paused_at
    change(match, match.seats.get(user=bob), away_since=time.now, missed_turns=2)
    answer(match, bob)
    questions.resume(match.code, ann.pk)
    seq = now(match).log.seq
    time.run_for(days=29)
    assert now(match).log.seq == seq
    play_on(match, 1)
    assert now(match).player(bob.pk).bank == timedelta(0)


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ({"rated": True}, FINISH),
        ({"rated": True, "clock": "fast"}, PAUSE),
        ({"paired": True}, PAUSE),
    ],
)
def test_rated_and_paired_play_stays_strict(seat, ann, bob, table, question):
    with pytest.raises(RefusedError, match="cannot be done"):
        questions.ask(seat(ann, bob, **table).code, ann.pk, question)


@pytest.mark.parametrize(
    ("is_alone", "entries", "wins"), [(True, 60, 0), (False, 6, 0), (False, 60, 1)]
)
def test_finishing_alone_or_at_once_is_no_way_to_collect_wins(
    time, seat, ann, bob, is_alone, entries, wins
):
    match = seat(ann) if is_alone else seat(ann, bob)
    if is_alone:
        seating.add_bot(match.code, ann.pk, "random")
    play_on(match, entries)
    questions.ask(match.code, ann.pk, FINISH)
    answer(match, ann if is_alone else bob)
    time.tick()
    assert max(careers.record(user.pk).won for user in (ann, bob)) == wins
    assert careers.record(bob.pk).played == wins
    assert ("counts as no win" in shown(match, ann)) == (not wins)
    assert mismatches() == []
