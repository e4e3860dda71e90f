import re
from collections import Counter, defaultdict
from random import Random

import pytest

from games.flows.block import block
from games.flows.void import set_void
from games.matches.errors import RefusedError
from games.matches.models import Seat
from games.ratings import careers
from games.tournaments import arena_draw, entrants, organising, scoring
from games.tournaments.models import Slot
from tests.matches.evening import mismatches
from tests.matches.playing import now, play_for_real, play_on, resign
from tests.notices.reading import unread
from tests.tournaments.arenas import Arena, look_at
from tests.tournaments.holding import Event, crowd

pytestmark = pytest.mark.usefixtures("_audited")


def drawn(count, size, met=(), apart=()):
    history = defaultdict(Counter, {one: Counter(others) for one, others in dict(met).items()})
    return arena_draw.tables(range(count), size, history, defaultdict(set, apart), 99, Random(1))


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_tables_are_as_few_and_as_even_as_can_be_and_only_an_odd_one_of_pairs_waits(size):
    for count in range(2, 40):
        tables = drawn(count, size)
        sizes, seated = list(map(len, tables)), sorted(one for table in tables for one in table)
        assert seated == list(range(count - (size == 2) * count % 2))
        assert len(tables) == -(-len(seated) // size)
        assert max(sizes) - min(sizes) <= 1


def test_the_draw_avoids_repeats_and_never_seats_a_blocked_pair():
    met = {0: [1, 2], 1: [0], 2: [3, 0], 3: [2]}
    assert sorted(map(sorted, drawn(4, 2, met))) == [[0, 3], [1, 2]]
    assert drawn(2, 4, apart={0: {1}, 1: {0}}) == []
    assert sorted(map(len, drawn(4, 4, apart={0: {1}, 1: {0}}))) == [3]


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_a_table_of_any_size_is_worth_five_points_a_head_and_a_tie_adds_none(size):
    places = list(range(1, size + 1))
    points = [scoring.arena_points(place, places) for place in places]
    assert (points[0], points[-1], sum(points)) == (10, 0, 5 * size)
    assert scoring.arena_points(1, [1] * size) == 5


def test_seven_make_four_and_three_and_a_latecomer_gets_the_next_table(time):
    *seven, late = crowd(8)
    arena = Arena(time, seven)
    assert list(map(len, arena.seated())) == [4, 3]
    entrants.join(arena.code, late.pk)
    look_at(arena.code, *seven, late)
    arena.wait(10)
    assert arena.now.entrants.get(user=late).left_over
    arena.finish(arena.live()[1])
    assert late.name in arena.seated()[1]
    assert sorted(arena.points().values())[-3:] in ([0, 5, 10], [2, 2, 10])  # if two are level


def test_nobody_is_seated_who_sits_out_or_is_not_looking_until_they_are_back(time):
    ann, bob, cat = crowd(3)
    arena = Arena(time, [ann, bob, cat])
    entrants.sit_out(arena.code, bob.pk, sits_out=True)
    look_at(arena.code, ann, bob)
    assert arena.seated() == []
    entrants.sit_out(arena.code, bob.pk, sits_out=False)
    assert arena.seated() == [{ann.name, bob.name}]


def test_one_who_walks_away_with_the_page_open_is_not_seated_again(time):
    ann, bob = crowd(2)
    arena = Arena(time, [ann, bob], clock="fast")
    arena.seated()
    [match] = arena.live()
    while now(match).on_turn:
        if now(match).on_turn.user_id == ann.pk:
            play_on(match, 1)
        time.run_for(seconds=5)
    assert arena.seated() == []
    assert arena.now.entrants.get(sits_out=True).user == bob


def test_resigning_earns_nothing_buys_no_time_and_feeds_nobody(time):
    ann, bob = crowd(2)
    arena = Arena(time, [ann, bob])
    arena.seated()
    resign(arena.live()[0], bob)
    assert arena.seated() == []
    assert arena.points() == {ann: 0, bob: 0}
    arena.wait(225)  # a usual Quick match
    assert len(arena.live()) == 1


def test_a_block_holds_and_one_left_over_can_play_a_bot_once(time):
    ann, bob, cat = crowd(3)
    arena = Arena(time, [cat, ann, bob])
    with pytest.raises(RefusedError):
        entrants.play_a_bot(arena.code, ann.pk)
    block(ann.pk, bob.pk)
    look_at(arena.code, ann, bob)
    assert arena.seated() == []
    for _tap in range(2):
        entrants.play_a_bot(arena.code, ann.pk)
    assert [match.seats.count() for match in arena.live()] == [2]
    assert Seat.objects.get(user=None).bot == "greedy"


def test_it_warns_stops_and_has_a_podium_within_a_minute_of_its_time(time, client, ann):
    arena = Arena(time, players := crowd(4), minutes=5, rated=True)
    arena.seated()
    play_for_real(match := arena.live()[0])
    time.skip_to(arena.now.ends_at)
    arena.wait()
    client.force_login(players[1])
    assert "Time is up" in client.get(match.get_absolute_url()).text
    with pytest.raises(RefusedError, match="too late"):
        entrants.join(arena.code, ann.pk)
    arena.wait(35)
    assert arena.now.phase == "finished"
    assert (arena.now.ended_at - arena.now.ends_at).seconds < 60
    assert arena.places() == {seat.user: seat.place for seat in match.seats.all()}
    assert 'id="podium"' in client.get(arena.url).text
    assert "Time was up" in client.get(match.get_absolute_url()).text
    data = client.get(f"/api/v1/tournaments/{arena.code}/").json()
    assert (data["format"], data["tables"][0]["match"]) == ("arena", match.code)
    assert client.get(f"{arena.url}standings.csv").text.count("\n") == 5


def test_those_who_share_a_place_share_its_step_of_the_podium(time, client):
    arena = Arena(time, crowd(4), seat_count=2)
    arena.seated()
    for match in arena.live():
        play_for_real(match)
        resign(match, match.seats.first().user)
    arena.do(organising.finish)
    arena.wait(35)
    steps = re.findall(r'<li class="card step-(\d)">(.*?)</li>', client.get(arena.url).text)
    assert [(place, step.count("<a ")) for place, step in steps] == [("1", 2), ("3", 2)]


def test_a_voided_match_loses_its_points_and_audit_finds_tampered_ones(time):
    arena = Arena(time, crowd(4), seat_count=2)
    arena.seated()
    for match in (both := arena.live()):
        arena.finish(match)
    arena.wait()
    set_void(both[0].code, True)
    arena.wait()
    assert sum(arena.points().values()) == 10
    assert mismatches() == []
    Slot.objects.filter(points=10).update(points=9)
    assert "not those of its match" in str(mismatches())


def test_a_playing_organiser_cannot_pick_the_moment_at_which_rated_matches_stop(time):
    with pytest.raises(RefusedError, match="cannot finish a rated"):
        Arena(time, crowd(2), rated=True).do(organising.finish)


def test_one_that_nobody_plays_is_cancelled(time):
    (arena := Arena(time, crowd(1))).do(organising.finish)
    assert (arena.now.phase, arena.now.cancellation) == ("cancelled", "unplayed")


@pytest.mark.parametrize("terms", [{}, {"format": "league", "rounds": 3}])
def test_a_tournament_that_is_finished_before_any_real_play_has_no_champion(time, terms):
    event = Event(time, crowd(4), **terms)
    event.arrive(*event.tables()[0])
    event.do(organising.finish)
    event.wait(35)
    assert (event.now.phase, event.now.cancellation) == ("cancelled", "unplayed")


@pytest.mark.parametrize("has_begun", [False, True])
def test_finishing_a_knockout_early_crowns_nobody_who_has_not_played(time, has_begun):
    event = Event(time, crowd(4))
    (winner, loser), idle = event.tables()
    event.play(winner, loser)
    event.arrive(*idle[: 1 + has_begun])
    event.do(organising.finish)
    event.wait(35)
    assert event.places() == {winner: 1, loser: 2} | dict.fromkeys(idle)
    assert all("Club night is over. See the results" in unread(one) for one in idle)


def test_a_match_that_the_end_stops_before_real_play_is_nobodys_win(client, time):
    event = Event(time, players := crowd(4), seat_count=4)
    event.arrive(*players)
    match = event.match_of(players[0])
    event.do(organising.finish)
    event.wait(35)
    assert [careers.record(one.pk).won for one in players] == [0] * 4
    assert all("Your match has ended with no result" in unread(one) for one in players)
    client.force_login(players[0])
    assert "counts as no win" in client.get(match.get_absolute_url()).text


def test_players_who_are_level_in_everything_share_a_place():
    rows = [scoring.Row(seed, None, 1, points, 0, 0) for seed, points in enumerate([0, 7, 7], 1)]
    assert [(row.player, row.place) for row in scoring.arena(rows, ())] == [(2, 1), (3, 1), (1, 3)]


def test_a_latecomer_to_a_league_who_never_gets_a_table_has_no_place(time):
    *four, late = crowd(5)
    league = Event(time, four, format="league", rounds=3)
    league.arrive(*(table := league.tables()[0]))
    play_for_real(league.match_of(table[0]))
    entrants.join(league.code, late.pk)
    league.do(organising.finish)
    league.wait(35)
    assert (league.now.phase, league.places()[late]) == ("finished", None)


def test_a_latecomer_to_a_league_plays_from_its_next_round(time):
    *four, late = crowd(5)
    league = Event(time, four, format="league", rounds=2)
    entrants.join(league.code, late.pk)
    assert not any(late in table for table in league.tables())
    league.play_out()
    assert league.places()[late]
    assert league.now.fixtures.filter(slots__entrant__user=late).get().round == 2


@pytest.mark.parametrize("terms", [{}, {"format": "league", "rounds": 3}])
def test_a_knockout_or_a_league_can_be_finished_between_rounds_or_in_one(time, terms):
    event = Event(time, crowd(8), **terms)
    for table in event.tables():
        event.play(*table)
    playing, *_called = event.tables()
    event.arrive(*playing)
    play_for_real(event.match_of(playing[0]))
    event.do(organising.finish)
    event.wait(35)
    assert event.now.phase == "finished"
    assert event.match_of(playing[0]).status == "finished"
    assert all(event.places().values())
