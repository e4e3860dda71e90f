"""Ann and Bob play Cat and Dan."""

from dataclasses import replace

import pytest

from accounts.models import User
from games.engine import PRESETS
from games.engine.standing import leaders
from games.flows import withdraw
from games.flows.settle import settle
from games.flows.void import set_void
from games.matches import absence, play
from games.matches.choices import Actor
from games.matches.errors import RefusedError
from games.moderation import farming
from games.ratings import careers, ledger
from games.web.table import presenter as table
from tests.matches.playing import (
    change,
    log_until,
    must_finish,
    now,
    play_for_real,
    play_on,
    resign,
    write_log,
)
from tests.ratings.standings import everything, mismatches, points

QUICK = replace(PRESETS["quick"], teams=True)


@pytest.fixture
def four(ann, bob, cat, dan):
    return ann, bob, cat, dan


@pytest.fixture
def begin(time, seat, four):
    terms = {"rules": QUICK, "rated": True, "visibility": "public", "clock": "standard"}

    def begin(until=None, **other):
        match = seat(*four, seats=4, **terms | other)
        if until:
            write_log(match, log_until(match.rules, 4, until))
        else:
            play_for_real(match)
        return match

    return begin


def ratings(users):
    return [points(user, "2v2") - 1500 for user in users]


def away(match, user, time):
    change(match, match.seats.get(user=user), away_since=time.now, missed_turns=2)


def is_uneven(state):
    return state.die is None and max(map(max, state.pawns)) > 40 and len(leaders(state)) == 2


def gains(*players):
    return ratings(User.objects.get(pk=player.user_id) for player in players)


def test_a_resignation_loses_for_both_in_a_pool_of_its_own(begin, four):
    match = begin()
    resign(match, four[3])
    settle(match.code)
    assert ratings(four) == [9, 9, -9, -9]
    assert points(four[0], "multi") is None
    assert "You win!" in table.render(now(match), four[0].pk)
    assert "Ann and Bob win" in table.render(now(match), four[2].pk)
    assert mismatches() == []


def walk_out(match, time, *, ahead):
    """One of the team that is ahead, or behind, forfeits. Return them and their partner."""
    seen = now(match)
    leaver = next(p for p in seen.players if (p.color in leaders(seen.log.state)) == ahead)
    away(match, leaver.user_id, time)
    play.resign_for(match.code, leaver.user_id, Actor.CLOCK)
    settle(match.code)
    return leaver, seen.partner_of(leaver)


@pytest.mark.parametrize(("paired", "ahead"), [(False, True), (False, False), (True, False)])
def test_a_forfeit_saves_neither_a_chosen_partner_nor_one_who_is_behind(begin, time, paired, ahead):
    assert gains(*walk_out(begin(is_uneven, paired=paired), time, ahead=ahead)) == [-9, -9]


def test_a_partner_drawn_by_lot_and_let_down_loses_nothing_and_is_told_so(begin, time, client):
    match = begin(is_uneven, paired=True)
    assert gains(*walk_out(match, time, ahead=True)) == [-9, 0]
    assert "Loses no points, since their partner left" in client.get(match.get_absolute_url()).text
    before = everything()
    ledger.rebuild()
    assert everything() == before
    assert [found for found in mismatches() if "dice" not in found] == []  # its log was written


def test_nor_does_the_partner_of_one_whom_a_moderator_takes_out(begin, four, time):
    begin()
    withdraw.from_everything(four[0].pk, Actor.STAFF)
    time.tick()
    assert ratings(four) == [-9, 0, 9, 9]


def test_partners_who_both_leave_both_lose(begin, four, time):
    match = begin(clock="no_rush")
    away(match, four[2], time), away(match, four[3], time)
    time.run_for(minutes=10)
    assert ratings(four) == [9, 9, -9, -9]


def test_resigning_once_my_partner_has_gone_counts_as_their_forfeit(begin, four, time):
    match = begin(clock="no_rush")
    away(match, four[3], time)
    resign(match, four[2])
    settle(match.code)
    assert ratings(four) == [9, 9, -9, -9]
    assert [seat.user for seat in match.seats.exclude(walked_out_at=None)] == [four[3]]


def test_the_winning_move_waits_for_a_partner_who_is_away(begin, time):
    match = begin(must_finish)
    mover = now(match).on_turn
    partner = now(match).partner_of(mover)
    away(match, partner.user_id, time)
    time.run_for(seconds=100)
    with pytest.raises(RefusedError, match=f"Wait for {partner.name}"):
        play_on(match, 1)
    assert f"Waiting for {partner.name}" in table.render(now(match), mover.user_id)
    absence.come_back(match.code, partner.user_id)
    time.tick()
    assert {player.name for player in now(match).winners} == {mover.name, partner.name}


def test_a_player_who_is_home_is_told_whose_pawns_they_move(begin):
    rules = replace(QUICK, pawns_to_win=4)
    match = begin(lambda s: len(s.movable) > 1 and s.moved_by(s.turn) != s.turn, rules=rules)
    mover = now(match).on_turn
    partner = now(match).partner_of(mover)
    page = table.render(now(match), mover.user_id)
    assert f"so you move {partner.name}’s" in page
    assert f"pawn {partner.color} movable" in page
    play_on(match, 1)
    assert f"It was {partner.name}’s pawn" in table.render(now(match), None)


def test_voiding_takes_the_win_from_both(begin, four):
    match = begin()
    resign(match, four[3])
    settle(match.code)
    set_void(match.code, True)
    assert (everything(), mismatches()) == ((set(), set(), set()), [])


def test_the_audit_finds_a_loser_who_is_wrongly_spared(begin, four):
    match = begin()
    resign(match, four[3])
    match.seats.filter(user=four[2]).update(spared=True)
    settle(match.code)
    assert "is spared, but" in mismatches()[0]


def test_lists_and_profiles_tell_partners_from_opponents(begin, won, four, client):
    ann, bob, cat, dan = four
    for _ in range(farming.MIN_MATCHES):
        resign(match := begin(), dan)
        settle(match.code)
    won(cat, ann, bob, dan)

    def found(query):
        return len(client.get(f"/api/v1/matches/?{query}").json()["results"])

    queries = ["player=ann&partner=bob", "player=ann&opponent=bob", "player=ann&partner=cat"]
    assert [found(query) for query in [*queries, "seats=2V2", "seats=4"]] == [5, 1, 0, 5, 6]
    assert careers.head_to_head(ann.pk, bob.pk).played == 1
    assert "Won 5 of 5 matches together" in client.get("/players/ann/").text
    assert client.get("/api/v1/players/bob/").json()["best_partner"] == "Ann"
    assert len(client.get("/api/v1/rankings/?board=2v2").json()["results"]) == 4
    assert {ann, bob} not in [{side.user for side in pair.sides} for pair in farming.pairs()]


def test_a_private_partnership_is_shown_only_to_those_who_were_there(begin, four):
    resign(begin(visibility="private"), four[3])
    assert careers.best_partner(four[0].pk, None) is None
    assert careers.best_partner(four[0].pk, four[2].pk).name == "Bob"


def test_the_api_and_the_review_name_both_winners_with_one_chance(begin, four, client, mod):
    match = begin()
    play_on(match, 30)
    resign(match, four[3])
    colors = sorted(player.color for player in now(match).winners)
    review = client.get(f"/api/v1/matches/{match.code}/review/").json()
    assert sorted(review["winners"]) == colors
    assert review["winner"] in colors
    chances = review["positions"][20]["chances"]
    assert chances["red"] == chances["yellow"] == pytest.approx(1 - chances["blue"], abs=0.001)
    assert client.get(f"/matches/{match.code}/review/").text.count("<polygon") == 2
    assert sorted(client.get("/api/v1/matches/").json()["results"][0]["winners"]) == colors
    rules = client.get(f"/api/v1/matches/{match.code}/").json()["rules"]
    assert (rules["teams"], "play_on" in rules) == (True, False)
    client.force_login(mod)
    assert "Ann and Bob won" in client.get("/admin/matches/match/").text


def test_resigning_loses_even_if_both_opponents_are_away(begin, four, time):
    match = begin(clock="no_rush")
    away(match, four[0], time), away(match, four[1], time)
    resign(match, four[2])
    settle(match.code)
    assert ratings(four) == [9, 9, -9, -9]
