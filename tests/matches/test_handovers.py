"""Seats that change hands, and stand-ins for those who have wandered off."""

import pytest

from games.engine import Rules, load_record
from games.flows.block import block
from games.flows.close_account import close_account
from games.matches import absence, friendly, handovers, proof, records, seating
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.ratings import careers
from games.reviews import stored
from games.web.table import presenter
from tests.matches.evening import mismatches, present, seat_of, told, until_turn_of
from tests.matches.playing import change, now, play_on, resign
from tests.reviews.reviewing import store_review

RULES = Rules(pawns_out=4)


@pytest.fixture
def match(time, seat, ann, bob, cat):
    """Ann hosts Bob and a bot. Cat watches."""
    match = seat(ann, bob, seats=3, rules=RULES)
    seating.add_bot(match.code, ann.pk, "random")
    present(match, time, ann, bob, cat)
    return match


def bots_seat(match):
    return next(player.seat_id for player in now(match).players if player.bot)


def shown(match, user):
    return presenter.render(now(match), user.pk).replace("\u2068", "").replace("\u2069", "")


def test_a_watcher_asks_and_the_host_gives_them_the_bots_seat(match, ann, bob, cat):
    seat_id = bots_seat(match)
    assert "Ask for a seat" in shown(match, cat)
    with pytest.raises(RefusedError, match="not yours"):  # she has not asked
        handovers.give_to_spectator(match.code, ann.pk, seat_id, cat.pk)
    handovers.ask(match.code, cat.pk)
    assert "Give Easy bot’s seat" in shown(match, ann)
    assert "asks for a seat" not in shown(match, bob)
    for giver, wanted in [(bob, seat_id), (cat, seat_id), (ann, seat_of(match, bob))]:
        with pytest.raises(RefusedError, match="not yours"):
            handovers.give_to_spectator(match.code, giver.pk, wanted, cat.pk)
    for _tap in range(2):
        handovers.give_to_spectator(match.code, ann.pk, seat_id, cat.pk)
    assert (seat_of(match, cat), now(match).spectators) == (seat_id, {})
    assert "Cat now plays in place of Easy bot." in shown(match, bob)
    assert "match.seat_given" in told(cat)
    until_turn_of(match, cat)
    play_on(match, 1)


def test_of_two_who_ask_at_once_one_gets_the_seat_and_nobody_two(match, ann, cat, dan):
    for user in (cat, dan):
        handovers.ask(match.code, user.pk)
    handovers.give_to_spectator(match.code, ann.pk, seat_id := bots_seat(match), cat.pk)
    with pytest.raises(RefusedError, match="not yours"):
        handovers.give_to_spectator(match.code, ann.pk, seat_id, dan.pk)
    with pytest.raises(RefusedError, match="already have a seat"):
        handovers.give_to_spectator(match.code, ann.pk, seat_of(match, ann), cat.pk)
    assert "Dan asks for a seat." in shown(match, ann)
    handovers.refuse(match.code, ann.pk, dan.pk)
    assert "not now" in shown(match, dan)


def test_one_who_has_gone_or_is_blocked_gets_no_seat(match, time, ann, bob, cat, dan):
    for user in (cat, dan):
        handovers.ask(match.code, user.pk)
    block(bob.pk, cat.pk)
    with pytest.raises(RefusedError, match="cannot share"):
        handovers.give_to_spectator(match.code, ann.pk, bots_seat(match), cat.pk)
    time.run_for(minutes=2)
    with pytest.raises(RefusedError, match="no longer watching"):
        handovers.give_to_spectator(match.code, ann.pk, bots_seat(match), dan.pk)


def test_when_the_host_has_gone_the_next_person_acts_and_she_is_told(match, time, ann, bob, cat):
    present(match, time, bob, cat)
    assert friendly.acting_host(now(match)) == bob.pk
    handovers.ask(match.code, cat.pk)
    handovers.give_to_spectator(match.code, bob.pk, seat_of(match, ann), cat.pk)
    assert "match.seat_taken" in told(ann)
    assert not Match.objects.open_for(ann.pk)


def test_a_guest_plays_on_the_phone_of_whoever_gave_the_seat(match, time, ann, bob):
    seat_id = seat_of(match, bob)
    for _tap in range(2):
        handovers.give_to_guest(match.code, bob.pk, seat_id, "Nani")
    until_turn_of(match, bob)
    assert "Nani’s turn" in shown(match, bob)
    play_on(match, 1)
    close_account(bob)
    assert "Nani" not in str(records.export(Match.objects.get()))


def test_the_last_person_cannot_leave_the_bots_alone(match, ann, bob):
    handovers.give_to_bot(match.code, bob.pk, seat_of(match, bob))
    with pytest.raises(RefusedError, match="Only bots"):
        handovers.give_to_bot(match.code, ann.pk, seat_of(match, ann))


@pytest.mark.parametrize("table", [{"rated": True}, {"paired": True}])
def test_rated_and_paired_seats_stay(seat, ann, bob, cat, table):
    match = seat(ann, bob, **table)
    with pytest.raises(RefusedError, match="only in a casual"):
        handovers.ask(match.code, cat.pk)
    with pytest.raises(RefusedError, match="only in a casual"):
        handovers.give_to_bot(match.code, ann.pk, seat_of(match, ann))


@pytest.fixture
def shared(time, seat, ann, bob, cat):
    """Bob plays 60 entries, and Cat the last 20 and the win."""
    play_on(match := seat(ann, bob, rules=RULES), 60, player_seed="a" * 32)
    present(match, time, ann, bob, cat)
    handovers.give_to_spectator(match.code, bob.pk, seat_of(match, bob), cat.pk)
    play_on(match, 20, player_seed="b" * 32)
    resign(match, ann)
    time.tick()
    return Match.objects.get()


def test_a_result_counts_for_whoever_played_most_and_is_in_both_histories(shared, client, bob, cat):
    assert (careers.record(bob.pk)[:2], careers.record(cat.pk)[:2]) == ((1, 1), (0, 0))
    assert "It counts for Bob, who played most of it." in shown(shared, cat)
    for user in (bob, cat):
        client.force_login(user)
        assert shared.code in client.get("/matches/", {"player": user.username}).text
        won = client.get("/matches/", {"player": user.username, "result": "won"})
        assert (shared.code in won.text) == (user == bob)
    assert mismatches() == []
    change(shared, shared.seats.get(user=cat), credit=cat)
    assert "counts" in mismatches()[0]


def test_the_record_the_replay_and_the_review_say_who_played_what(shared, client, cat):
    data, seat = records.export(shared), shared.seats.get(user=cat)
    [handover] = data["handovers"]
    assert (handover["color"], handover["from"]) == (seat.color, {"name": "Bob"})
    assert 60 <= handover["after"] == seat.since
    assert proof.check(load_record(data), data)["seeds"] == 2
    for at, name in [(seat.since, "Bob"), (seat.since + 1, "Cat")]:
        stage = client.get(shared.get_absolute_url(), {"at": at}).context["stage"]
        assert name in stage.names[seat.color]
    choices = stored.findings_of(store_review(shared)).choices
    assert min(one.at for one in choices) < seat.since
    assert all(one.at >= seat.since for one in choices if one.color == seat.color)


def test_the_list_of_moves_keeps_the_name_of_whoever_made_them(time, seat, ann, bob, cat):
    play_on(match := seat(ann, bob, rules=RULES), 14)
    present(match, time, ann, bob, cat)
    handovers.give_to_spectator(match.code, bob.pk, seat_of(match, bob), cat.pk)
    assert "Bob rolled" in shown(match, ann)
    assert "Cat rolled a" not in shown(match, ann).partition('id="entries"')[2]


def test_after_half_a_minute_a_nudge_and_after_a_minute_a_bot(time, seat, ann, bob):
    present(match := seat(ann, bob), time, ann, bob)
    until_turn_of(match, ann)
    change(match, ready_at=time.now)
    for seconds, act in [(30, absence.nudge), (30, absence.stand_in_for_the_idle)]:
        time.run_for(seconds=seconds - 1)
        with pytest.raises(RefusedError, match="Not yet"):
            act(match.code, bob.pk)
        time.run_for(seconds=1)
        for _tap in range(2):
            act(match.code, bob.pk)
        if act is absence.nudge:
            assert "data-loud" in shown(match, ann)
    assert now(match).player(ann.pk).away_since
    assert "match.stood_in" in told(ann)
    absence.come_back(match.code, ann.pk)
    assert not now(match).player(ann.pk).away_since


@pytest.mark.parametrize("host_waits", [True, False])
def test_nobody_hurries_a_slow_match_or_gives_its_seats_away(time, seat, ann, bob, cat, host_waits):
    here, gone = (ann, bob) if host_waits else (bob, ann)
    until_turn_of(match := seat(ann, bob), gone)
    present(match, time)
    time.run_for(hours=2)
    present(match, time, here, cat)
    time.run_for(minutes=5)
    handovers.ask(match.code, cat.pk)
    for trick in [
        lambda: absence.nudge(match.code, here.pk),
        lambda: absence.stand_in_for_the_idle(match.code, here.pk),
        lambda: absence.stand_in(match.code, here.pk, seat_of(match, gone)),
        lambda: handovers.give_to_spectator(match.code, here.pk, seat_of(match, gone), cat.pk),
    ]:
        with pytest.raises(RefusedError):
            trick()
    present(match, time, here, gone)  # who gets their minute from now
    with pytest.raises(RefusedError):
        absence.stand_in_for_the_idle(match.code, here.pk)
    present(match, time, here)
    time.run_for(days=1)
    absence.stand_in(match.code, here.pk, seat_of(match, gone))
