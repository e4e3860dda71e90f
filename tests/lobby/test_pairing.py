import pytest

from games.engine import PRESETS
from games.lobby import pairing, presence
from games.lobby.models import Ticket
from games.lobby.pairing import Pool
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.web.lobby.queue_consumer import TICKETS, Holder
from tests.matches.playing import finish_turn, now, resign
from tests.runner.time import restart

DUEL, FOUR = Pool(2, "quick"), Pool(4, "official")


@pytest.fixture
def enter(time):
    """Open the queue's page, as its consumer does."""

    def enter(user, pool=DUEL, tab=""):
        channel = user.username + tab
        presence.pages[channel] = presence.Page(user.pk)
        return pairing.enter(user.pk, pool, channel)

    return enter


def tables():
    return [sorted(seat.name for seat in match.seats.all()) for match in Match.objects.all()]


def queue_page(user, warned=False):
    [waiting] = TICKETS.changes({Holder(user.username, user.pk): None}).values()
    return waiting.render(DUEL, set(), warned=warned)


def test_the_two_who_have_waited_longest_are_paired(time, enter, ann, bob, cat):
    for user in (cat, ann, bob):
        enter(user)
    time.run_for(seconds=1)
    assert tables() == [["Ann", "Cat"]]
    match = Match.objects.get()
    assert (match.status, match.paired, match.clock) == ("playing", True, "standard")
    assert (match.rules, match.visibility) == (PRESETS["quick"], "public")
    assert pairing.queues()[DUEL] == {bob.pk: "Bob"}


def test_a_table_of_four_waits_for_four_of_its_own_pool(time, enter, ann, bob, cat, dan):
    for user in (ann, bob, cat):
        enter(user, FOUR)
    enter(dan, Pool(4, "quick"))
    time.run_for(minutes=10)
    assert tables() == []
    enter(dan, FOUR)
    time.run_for(seconds=1)
    assert tables() == [["Ann", "Bob", "Cat", "Dan"]]


def test_two_tabs_hold_one_ticket(time, enter, ann):
    enter(ann)
    enter(ann, tab="second")
    pairing.drop("Ann")
    time.run_for(seconds=1)
    assert (tables(), pairing.queues()[DUEL]) == ([], {ann.pk: "Ann"})


def test_a_page_that_reconnects_after_being_paired_does_not_queue_again(time, enter, ann, bob):
    enter(ann)
    enter(bob)
    time.run_for(seconds=1)
    enter(ann, tab="reconnected")
    assert not Ticket.objects.exists()
    resign(Match.objects.get(), ann)
    enter(ann)
    assert Ticket.objects.exists()


@pytest.mark.parametrize("how", ["leaves", "shuts the page", "starts a match", "is locked out"])
def test_nobody_is_paired_after_leaving(time, enter, seat, ann, bob, cat, how):
    enter(ann)
    time.run_for(seconds=1)
    if how == "leaves":
        pairing.leave(ann.pk)
    elif how == "shuts the page":
        pairing.drop("Ann")
    elif how == "starts a match":
        seat(cat, ann)
    else:
        ann.is_active = False
        ann.save()
    enter(bob)
    time.run_for(seconds=2)
    assert not Match.objects.filter(paired=True).exists()


def test_a_ticket_that_a_killed_server_left_behind_pairs_nobody(time, enter, ann, bob):
    enter(ann)
    presence.pages.clear()
    restart(time, seconds=1)
    enter(bob)
    time.run_for(seconds=2)
    assert tables() == []
    time.run_for(minutes=1)
    assert [ticket.user for ticket in Ticket.objects.all()] == [bob]


def test_the_form_offers_the_queue_that_is_nearest_to_a_start(client, enter, ann, bob, cat):
    def offered():
        form = client.get("/pairing/").context["form"]
        return pairing.find(form["seats"].initial, form["preset"].initial)

    client.force_login(cat)
    assert offered() == pairing.Pool(2, "official")
    enter(ann, FOUR)
    assert offered() == FOUR
    enter(bob, relaxed := pairing.Pool(2, "relaxed"))
    assert offered() == relaxed


def test_the_computer_is_offered_after_a_while_and_never_seated_unasked(time, enter, ann, bob):
    enter(ann)
    enter(bob, FOUR)
    page = queue_page(ann)
    assert "Waiting: Bob" in page
    assert "Play the computer" not in page
    time.run_for(seconds=10)
    assert "Play the computer" in queue_page(ann)
    time.run_for(hours=1)
    assert tables() == []


def test_repeated_leavers_wait_longer_each_time_and_are_told_why(time, enter, seat, ann, bob):
    def walk_out():
        match = seat(ann, bob, clock="standard", paired=True)
        if now(match).on_turn.user_id == bob.pk:
            finish_turn(match)
        time.run_for(seconds=30)

    assert not enter(ann)
    walk_out()
    assert "If you do it again" in queue_page(ann, warned=enter(ann))
    for count, minutes in [(2, 5), (3, 15), (4, 60), (5, 60)]:
        walk_out()
        with pytest.raises(RefusedError, match=f"{count} online matches .* in {minutes} minutes"):
            enter(ann)
        time.run_for(minutes=minutes)
        enter(ann)
    enter(bob, FOUR)
    time.run_for(days=1)
    walk_out()
    enter(ann)


def test_a_login_that_has_just_ended_is_not_paired(time, client, enter, ann, bob, cat):
    client.force_login(ann)
    pairing.enter(ann.pk, DUEL, "phone", client.session.session_key)
    ann.set_password("a new secret")
    ann.save()
    enter(bob)
    enter(cat)
    for _ in range(2):
        time.run_for(seconds=1)
    assert tables() == [["Bob", "Cat"]]
