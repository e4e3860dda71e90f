from datetime import timedelta

import pytest
from django.db import transaction

from games.flows import block, oversee, rename
from games.flows.settle import settle
from games.matches import seating
from games.matches.choices import Clock
from games.notices.models import Notice
from games.tournaments import organising
from tests.banners import banner
from tests.matches.playing import finish_turn, now, play_on, resign
from tests.notices.causing import challenge, open_page
from tests.notices.reading import unread
from tests.tournaments.holding import LATE, Event


def test_a_challenge_and_its_refusal_are_each_told_once(ann, bob):
    match = challenge(ann, bob)
    assert (unread(ann), unread(bob)) == ([], ["Ann has challenged you"])
    for _tap in range(2):
        seating.leave(match.code, bob.pk)
    assert (unread(ann), unread(bob)) == (["Bob does not want to play now"], [])
    assert "Bob does not want" in banner(ann.pk)


def test_a_notice_goes_with_the_transaction_that_caused_it(ann, bob):
    with transaction.atomic():
        challenge(ann, bob)
        transaction.set_rollback(True)
    assert unread(bob) == []


def test_a_notice_is_put_into_words_when_it_is_read(ann, bob):
    challenge(ann, bob)
    rename.choose_name(ann.pk, "Nani")
    assert unread(bob) == ["Nani @Ann has challenged you"]
    block.block(bob.pk, ann.pk)
    assert not Notice.objects.filter(by=ann).exists()


def test_whoever_was_away_learns_of_the_start_and_the_end(client, seat, ann, bob):
    resign(match := seat(ann, bob), bob)
    settle(match.code), settle(match.code)
    assert (unread(ann), unread(bob)) == (["Your match has started", "You have won a match"], [])
    client.force_login(ann)
    assert "2 unread notices" in client.get("/rules/").text
    client.get(match.get_absolute_url())
    assert unread(ann) == []


def test_whoever_has_the_table_open_is_told_nothing(time, seat, ann, bob):
    match = seat(ann)
    open_page(ann, match)
    seating.join(match.code, bob.pk)
    resign(match, bob)
    time.run_for(seconds=2)
    assert not Notice.objects.exists()


def test_a_player_learns_that_a_stand_in_came_and_that_they_forfeited(time, seat, ann, bob):
    play_on(match := seat(ann, bob, rated=True, clock=Clock.FAST), 8)  # more than one turn can take
    while now(match).on_turn:
        if now(match).on_turn.user_id == ann.pk:
            finish_turn(match)
        time.run_for(seconds=6)
    assert unread(bob) == [
        "Your time ran out, and a bot took your seat",
        "You were away too long, and lost a match",
    ]


def test_those_who_sat_at_a_table_learn_that_they_no_longer_do(seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=4)
    seating.remove(match.code, ann.pk, match.seats.get(user=bob).pk)
    seating.cancel(match.code, ann.pk)
    assert [unread(user) for user in (ann, bob, cat)] == [
        [],
        ["The host has taken you off a table"],
        ["Your table was closed before it started"],
    ]


@pytest.mark.parametrize(
    ("act", "told"),
    [
        (lambda event, bob: event.do(organising.edit, {"clock": "fast"}), "has been changed"),
        (
            lambda e, bob: e.do(organising.edit, {"starts_at": e.time.now + timedelta(1)}),
            "new start",
        ),
        (lambda event, bob: event.do(organising.cancel), "Club night is cancelled"),
        (lambda event, bob: event.do(organising.remove, bob), "removed from Club night"),
    ],
)
def test_an_entrant_who_is_offline_learns_what_the_organiser_did(time, ann, bob, act, told):
    act(Event(time, [ann, bob], start=False), bob)
    [notice] = unread(bob)
    assert (told in notice, told in banner(bob.pk), unread(ann)) == (True, True, [])


def test_entrants_learn_that_they_missed_a_tournament_or_won_it(time, ann, bob, cat):
    Event(time, [ann, bob, cat], seat_count=4).arrive(ann)
    time.run_for(seconds=LATE + 1)
    assert unread(ann) == ["You have won Club night"]
    assert unread(bob) == ["You missed your table in Club night"]


def test_a_name_that_a_moderator_takes_away_leaves_the_notices_too(time, mod, ann, bob, cat):
    event = Event(time, [ann, bob, cat], name="Rude")
    oversee.edit(mod, event.code, "Rude.", {"name": "Cup"})
    assert unread(bob) == ["Your table is ready in Cup"]


def test_the_inbox_marks_what_is_new_once_and_old_notices_are_pruned(client, time, ann, bob):
    challenge(ann, bob)
    client.force_login(bob)
    first, second = (client.get("/accounts/notices/").text for _ in range(2))
    assert ('class="unread"' in first, 'class="unread"' in second) == (True, False)
    assert "Ann has challenged you" in second
    time.run_for(days=62)
    assert not Notice.objects.exists()


def test_every_page_counts_the_turns_and_one_tap_opens_the_most_urgent(client, seat, ann, bob):
    slow, fast, theirs = seat(ann, bob), seat(ann, bob, clock=Clock.FAST), seat(ann, bob)
    for match, user in ((slow, ann), (fast, ann), (theirs, bob)):
        while now(match).on_turn.user_id != user.pk:
            finish_turn(match)
    client.force_login(ann)
    page = client.get("/rules/").text
    assert all(words in page for words in (">(2) ", "2 matches wait for you"))
    assert client.get("/next/").url == fast.get_absolute_url()
    assert client.get("/next/", {"after": fast.code}).url == slow.get_absolute_url()
