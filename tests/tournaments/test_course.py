from datetime import timedelta

import pytest

from games.chat import rooms
from games.flows import judge, withdraw
from games.flows.block import block
from games.flows.close_account import close_account
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.ratings.models import Rating
from games.tournaments import entrants, organising, progress
from games.tournaments.models import Entrant, Slot, Tournament
from games.upkeep.prune import prune
from tests.matches.playing import resign
from tests.moderation.judging import read, sanction
from tests.ratings.standings import mismatches
from tests.runner.time import restart
from tests.tournaments.holding import LATE, Event, crowd

pytestmark = pytest.mark.usefixtures("_audited")


@pytest.fixture
def four(time):
    return Event(time, crowd(4))


def test_a_knockout_is_seeded_by_rating_and_runs_to_its_podium(time, won, ann, bob, cat, dan):
    won(dan, ann)
    won(dan, cat)
    won(bob, cat)
    event = Event(time, [ann, bob, cat, dan, *crowd(1)], rated=True)
    seeds = [entrant.user for entrant in event.now.entrants.order_by("seed")]
    byes = [[player] for player in seeds[:3]]
    assert (seeds[:2], event.tables()) == ([dan, bob], [[ann, cat], *byes])
    event.play_out()
    assert [event.places()[player] for player in seeds] == [1, 2, 3, 3, 5]
    assert (event.now.phase, event.now.due_at) == ("finished", None)
    assert Rating.objects.get(user=dan).matches == 4


def test_a_league_of_fours_plays_its_rounds_and_gives_points_by_place(time):
    event = Event(time, crowd(7), format="league", rounds=3, seat_count=4)
    assert sorted(map(len, event.tables())) == [3, 4]
    event.play_out()
    assert (event.now.round, Match.objects.count()) == (3, 6)
    assert event.now.entrants.get(place=1).seed == 1


def test_it_starts_at_its_time_or_is_cancelled_for_too_few(time):
    players, soon = crowd(3), time.now + timedelta(hours=1)
    full, thin = (Event(time, players[:n], start=False, starts_at=soon) for n in (3, 2))
    forgotten = Event(time, players, start=False)
    full.wait(3590)
    assert full.now.phase == "upcoming"
    full.wait(10)
    assert (full.now.phase, thin.now.cancellation) == ("running", "too_few")
    time.run_for(days=90)
    assert forgotten.now.cancellation == "expired"
    prune()
    assert Tournament.objects.filter(code=thin.code).exists()  # a calendar may lead to it


def test_one_who_came_alone_wins_and_a_table_that_nobody_came_to_sends_nobody_on(four):
    (_, came), _ = four.tables()
    four.arrive(came)
    four.wait(LATE - 5)
    assert len(four.tables()) == 2
    four.wait(5)
    assert (four.now.phase, Match.objects.count()) == ("finished", 0)
    assert {player: place for player, place in four.places().items() if place} == {came: 1}


def test_a_table_of_four_starts_with_those_who_came(time):
    event = Event(time, crowd(4), seat_count=4)
    [[late, *came]] = event.tables()
    event.arrive(*came)
    event.wait(LATE)
    assert {seat.user for seat in event.match_of(late).seats.all()} == set(came)
    with pytest.raises(RefusedError, match="No table is waiting"):
        event.arrive(late)


@pytest.mark.parametrize(
    "terms", [{}, {"format": "league", "rounds": 1}, {"format": "league", "rounds": 9}]
)
@pytest.mark.parametrize("field", [3, 4])
def test_with_nobody_at_all_it_ends_without_a_winner(time, terms, field):
    event = Event(time, crowd(field), **terms)
    for _ in range(4):
        event.wait(LATE)
    assert (event.now.cancellation, set(event.places().values())) == ("deserted", {None})


def test_a_league_drops_one_who_misses_two_rounds_in_a_row(time):
    *present, absent = players = crowd(4)
    event = Event(time, players, format="league", rounds=3, seat_count=4)
    for _ in range(2):
        event.arrive(*present)
        event.wait(LATE)
        for loser in present[1:]:
            resign(event.match_of(loser), loser)
        event.wait()
    assert [set(table) for table in event.tables()] == [set(present)]
    assert Entrant.objects.get(user=absent).departure == "absent"


def test_players_who_answer_the_call_and_never_roll_still_give_a_result(four):
    four.arrive(*four.tables()[0])
    four.wait(1200)
    assert (Match.objects.get().status, four.now.phase) == ("finished", "finished")


@pytest.mark.parametrize("in_a_match", [False, True])
@pytest.mark.parametrize("way", ["withdraws", "suspended", "closes"])
def test_whoever_leaves_lets_an_opponent_who_has_answered_through_at_once(
    time, mod, way, in_a_match
):
    event = Event(time, crowd(4))
    (leaver, other), _ = event.tables()
    event.arrive(other, *[leaver] * in_a_match)
    {
        "withdraws": lambda: withdraw.from_tournament(event.code, leaver.pk),
        "suspended": lambda: sanction(mod, leaver, "suspend"),
        "closes": lambda: close_account(leaver),
    }[way]()
    event.wait()
    event.play(*event.tables()[0])
    assert other in event.tables()[0]
    event.play_out()
    assert (event.now.phase, event.places()[leaver]) == ("finished", None)


def test_a_removed_players_rated_match_goes_on_and_their_win_sends_the_next_best_on(time):
    four = Event(time, crowd(4), rated=True)
    (removed, other), second = four.tables()
    four.arrive(removed, other)
    four.do(organising.remove, removed)
    four.wait()
    assert four.match_of(removed).status == "playing"
    resign(four.match_of(removed), other)
    four.play(*second)
    assert set(four.tables()[0]) == {other, second[0]}


def test_an_organiser_who_is_playing_cannot_remove_a_rival(four):
    rival = four.now.entrants.last().user
    with pytest.raises(RefusedError, match="While you are playing"):
        four.do(organising.remove_as_organiser, rival)
    entrants.withdraw(four.code, four.organiser.pk)
    four.do(organising.remove_as_organiser, rival)
    assert Entrant.objects.get(user=rival).departure == "removed"


def test_one_who_is_knocked_out_keeps_their_place_whatever_they_do_later(four):
    out = four.tables()[0][1]
    for table in four.tables():
        four.play(*table)
    close_account(out)
    four.play_out()
    assert four.places()[out] == 3


def test_an_aborted_match_is_called_again(four, mod):
    table, _ = four.tables()
    four.arrive(*table)
    judge.decide(mod, judge.Case(match=four.match_of(table[0])), judge.Decision("Odd.", abort=True))
    four.wait()
    assert Slot.objects.called([table[0].pk]).filter(arrived=False).exists()
    four.play(*table)
    four.play_out()
    assert four.places()[table[0]] == 1


def test_a_block_parts_players_until_the_final_where_they_play_and_cannot_chat(time):
    ann, bob, *others = crowd(4)
    block(ann.pk, bob.pk)
    for _ in range(3):
        event = Event(time, [*others, ann, bob])
        assert not any({ann, bob} <= set(table) for table in event.tables())
    for table in event.tables():
        event.play(*sorted(table, key=lambda player: player.pk))
    event.arrive(ann, bob)
    rooms.say(event.match_of(bob), bob.pk, phrase="hello")
    assert read(event.match_of(ann), ann) == []


def test_downtime_costs_nobody_their_call(four, time):
    four.wait(LATE - 10)
    restart(time, hours=2)
    four.wait(LATE - 10)
    assert len(four.tables()) == 2


def test_doing_anything_twice_advances_it_once(four):
    table, _ = four.tables()
    four.do(organising.start)
    entrants.join(four.code, table[0].pk)
    four.arrive(*table, *table)
    for _ in range(2):
        Tournament.objects.touch()
        progress.attend(four.code)
    assert (Match.objects.count(), four.now.fixtures.count(), four.now.entrants.count()) == (
        1,
        2,
        4,
    )


def test_cancelling_ends_the_calls_and_leaves_a_match_in_play(four):
    playing, called = four.tables()
    four.arrive(*playing)
    four.do(organising.cancel)
    assert not Slot.objects.called([called[0].pk]).exists()
    assert Match.objects.get().status == "playing"


def test_an_organisers_closing_cancels_only_what_has_not_started(time):
    players = crowd(4)
    running, upcoming = Event(time, players), Event(time, players, start=False)
    close_account(players[0])
    assert (running.now.phase, upcoming.now.phase) == ("running", "cancelled")


def test_joining_is_refused_with_its_cause(time, monkeypatch, ann, bob):
    monkeypatch.setattr("games.tournaments.models.tournaments.MAX_PLAYERS", 3)
    event = Event(time, players := crowd(3), start=False)
    with pytest.raises(RefusedError, match="full, with 3"):
        entrants.join(event.code, ann.pk)
    event.do(organising.remove, players[1])
    with pytest.raises(RefusedError, match="You were removed"):
        entrants.join(event.code, players[1].pk)
    with pytest.raises(RefusedError, match="at least three"):
        event.do(organising.start)
    entrants.join(event.code, ann.pk)
    event.do(organising.start)
    with pytest.raises(RefusedError, match="too late"):
        entrants.join(event.code, bob.pk)
    event.play_out()
    assert event.places()[players[1]] is None


def test_a_tournament_that_raises_is_put_off_and_stops_no_other(time, caplog):
    players = crowd(3)
    broken, sound = Event(time, players), Event(time, players)
    Tournament.objects.filter(code=broken.code).update(format="league", rounds=2)
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr("games.tournaments.draw.league")
        sound.wait(LATE)
    assert (broken.now.round, sound.now.cancellation) == (1, "deserted")
    assert "Cannot attend to tournament" in caplog.text


@pytest.mark.parametrize(
    ("tamper", "found"),
    [
        (lambda: Entrant.objects.filter(seed=2).update(place=1), "place is 1, and should be 2"),
        (lambda: Slot.objects.filter(entrant__seed=4).update(place=1), "not those of its match"),
        (lambda: Entrant.objects.filter(seed=1).update(left_in=1), "round 2 has the seeds"),
        (lambda: Tournament.objects.update(final_rows=[[1, 1, 2, 99, 2, 0]]), "its points"),
        (lambda: Tournament.objects.update(phase="running"), "neither a time nor a match"),
        (lambda: Entrant.objects.filter(seed=4).update(seed=9), "seeds are not numbered"),
    ],
)
def test_the_audit_finds_what_is_tampered_with(four, tamper, found):
    four.play_out()
    tamper()
    assert found in "\n".join(mismatches())
