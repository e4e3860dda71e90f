import pytest
from django.urls import reverse

from accounts.models import User
from games.engine import PRESETS, Rules
from games.lobby import challenges, conduct, rematches
from games.matches import absence, seating, stakes, tables
from games.matches.errors import RefusedError
from games.web.table import presenter as table
from tests.banners import calling
from tests.matches.playing import change, now, play_for_real, red
from tests.ratings.standings import points


def shown(match):
    return table.render(now(match), match.host_id)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_table_with_a_preset_says_that_it_is_rated_before_anyone_joins(seat, ann, preset):
    assert ">Rated<" in shown(seat(ann, rules=PRESETS[preset], rated=True))


def test_custom_rules_are_casual(seat, ann):
    assert "the rules are custom" in shown(seat(ann, rules=Rules(pawns_out=1), rated=True))


@pytest.mark.parametrize(("add", "what"), [(seating.add_bot, "greedy"), (seating.add_guest, "Mia")])
def test_a_bot_or_a_guest_makes_a_table_casual_for_good(seat, ann, add, what):
    match = seat(ann, seats=3, rated=True)
    add(match.code, ann.pk, what)
    assert "a bot or a guest has a seat" in shown(match)
    seating.remove(match.code, ann.pk, match.seats.get(user=None).pk)
    assert now(match).stakes == "casual"


def test_a_friend_table_is_casual_unless_rated_is_chosen(client, ann):
    client.force_login(ann)
    assert client.get("/tables/new/").context["form"]["stakes"].value() == "casual"
    form = {"seats": 2, "preset": "quick", "visibility": "private"}
    assert ">Casual<" in client.post("/tables/new/", form, follow=True).text
    assert ">Rated<" in client.post("/tables/new/", form | {"stakes": "rated"}, follow=True).text


@pytest.fixture
def at_the_cap(time, won, ann, bob):
    return [won(ann, bob) for _ in range(stakes.DAILY_CAP)]


def test_past_the_daily_cap_two_players_matches_stop_counting(at_the_cap, won, time, ann, bob, cat):
    assert {match.stakes for match in at_the_cap} == {"rated"}
    before = points(ann)
    again = rematches.rematch(at_the_cap[-1].code, bob.pk)
    assert "have met in 10 rated matches" in shown(again)
    assert "have met in 10 rated matches" in shown(won(ann, bob, visibility="private"))
    assert won(cat, bob, ann, visibility="private").stakes == "capped"
    assert points(ann) == before
    assert won(ann, cat).stakes == "rated"
    time.stop_for(days=1)
    assert won(ann, bob).stakes == "rated"


def test_one_whose_joining_would_reach_the_cap_is_told_first(
    at_the_cap, client, seat, ann, bob, cat
):
    path = seat(ann, rated=True).get_absolute_url()
    for viewer in (bob, cat):
        client.force_login(viewer)
        assert ("If you join, this match will be casual" in client.get(path).text) == (
            viewer == bob
        )


def test_matches_opened_side_by_side_count_toward_the_cap(seat, ann, bob):
    waiting = [seat(ann, rated=True) for _ in range(stakes.DAILY_CAP + 1)]
    for match in waiting:
        seating.join(match.code, bob.pk)
    assert [now(match).stakes for match in waiting[-2:]] == ["rated", "capped"]


def test_a_challenge_that_said_casual_does_not_start_rated(at_the_cap, time, ann, bob):
    time.stop_for(hours=23)
    match = challenges.challenge(ann.pk, tables.Terms(Rules(), 2, rated=True), bob)
    time.stop_for(hours=2)
    seating.join(match.code, bob.pk)
    assert now(match).stakes == "capped"


@pytest.mark.parametrize(("clock", "seconds"), [("standard", 105), ("no_rush", 3 * 24 * 3600)])
def test_a_rated_match_is_aborted_once_a_first_roll_has_had_its_whole_clock(
    time, seat, ann, bob, clock, seconds
):
    match = seat(ann, bob, rated=True, clock=clock)
    time.run_for(seconds=seconds - 1)
    assert now(match).status == "playing"
    time.run_for(seconds=1)
    assert (now(match).reason, points(ann), points(bob)) == ("no_show", None, None)
    assert conduct.recent_walk_outs(red(match).user_id) == []


def test_staying_away_from_a_rated_match_forfeits_and_costs_points(time, seat, ann, bob):
    match = seat(ann, bob, rated=True)
    play_for_real(match)
    change(match, absent := red(match), away_since=time.now, missed_turns=2)
    assert "or you lose" in table.render(now(match), absent.user_id)
    assert calling(absent.user_id) == [match]
    time.run_for(minutes=10)
    assert points(absent.user) == 1491


@pytest.mark.parametrize("whose", [0, 1])
def test_a_rated_match_has_no_stand_in_on_request(time, seat, ann, bob, whose):
    match = seat(ann, bob, rated=True)
    time.run_for(seconds=20)
    assert "Let a bot" not in shown(match)
    with pytest.raises(RefusedError, match="casual"):
        absence.stand_in(match.code, ann.pk, now(match).players[whose].seat_id)


def test_a_visitor_cannot_turn_a_public_rated_table_casual(client, seat, ann):
    match = seat(ann, rated=True, visibility="public")
    page = client.get(match.get_absolute_url()).text
    assert ("needs a password" in page, "Your name" in page) == (True, False)
    sent = client.post(reverse("join_by_name", args=[match.code]), {"name": "Mia"}, follow=True)
    assert "needs a password" in sent.text
    assert (now(match).status, now(match).stakes, User.objects.count()) == ("waiting", "rated", 1)


def test_nor_can_its_host_once_a_stranger_has_sat_down(seat, ann, bob):
    match = seat(ann, seats=3, rated=True, visibility="public")
    assert "stays-rated" not in shown(match)
    seating.join(match.code, bob.pk)
    assert "stays-rated" in shown(match)
    with pytest.raises(RefusedError, match="no bot or guest"):
        seating.add_bot(match.code, ann.pk, "greedy")


def test_nor_can_a_player_at_the_cap(at_the_cap, seat, ann, bob, cat):
    match = seat(cat, ann, seats=3, rated=True, visibility="public")
    with pytest.raises(RefusedError, match="met too often"):
        seating.join(match.code, bob.pk)
