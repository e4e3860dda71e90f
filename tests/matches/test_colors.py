"""Choosing a color, and changing the number of seats at a table that is waiting."""

from itertools import takewhile

import pytest

from accounts.models import User
from games.engine import Color, Rules, load_record, replay
from games.flows.settle import settle
from games.lobby import rematches
from games.matches import colors, records, seating, sizing
from games.matches.choices import BotLevel
from games.matches.errors import RefusedError
from tests.matches.playing import now, play_on, resign

RED, GREEN, YELLOW, BLUE, PURPLE, ORANGE = Color


def choose(match, user, color):
    seating.choose_color(match.code, user.pk, now(match).player(user.pk).seat_id, color)


def hosts(count):
    return (User.objects.create_user(f"Host{number}") for number in range(count))


def fill(match, host):
    while now(match).status == "waiting":
        seating.add_bot(match.code, host.pk, BotLevel.EASY)
    match.refresh_from_db()
    return match


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_a_player_gets_their_color_at_any_size_and_the_lot_says_who_begins(seat, seats):
    color, beginners = ORANGE if seats > 4 else BLUE, set()
    # Chance alone would fail this once in 10^15 runs.
    for host in takewhile(lambda _host: len(beginners) < 2, hosts(200)):
        choose(match := seat(host, seats=seats), host, color)
        play_on(fill(match, host), 3)
        assert now(match).player(host.pk).color == color
        assert match.events.order_by("seq").first().seat.color == match.colors[0]
        beginners.add(match.colors[0] == color)
        match.refresh_from_db()
        assert replay(load_record(records.export(match))) == now(match).log.state
    assert beginners == {True, False}


def test_with_no_choices_the_usual_colors_play_and_a_record_needs_no_setup(seat, ann):
    match = fill(seat(ann, seats=5), ann)
    assert match.opening == (Rules(six_arms=True), (RED, GREEN, YELLOW, BLUE, PURPLE), (), None)


def test_a_choice_gives_no_say_in_where_the_empty_arm_lies():
    for wishes, empty in (({0: GREEN}, {RED, YELLOW, BLUE}), ({0: RED, 2: YELLOW}, {GREEN, BLUE})):
        deals = {colors.deal(Rules(), 3, wishes, 0) for _ in range(300)}
        assert {
            color for one in deals for color in Rules().board.colors if color not in one
        } == empty


@pytest.mark.parametrize("seats", [3, 5])
def test_where_an_arm_is_empty_a_rated_table_lets_only_one_choose(seat, ann, bob, seats):
    choose(match := seat(ann, bob, seats=seats, rated=True), ann, RED)
    with pytest.raises(RefusedError, match="no longer free"):
        choose(match, bob, GREEN)


@pytest.mark.parametrize(
    ("seats", "rules", "free"),
    [
        (2, Rules(), {BLUE}),
        (4, Rules(), {RED, YELLOW, BLUE}),
        (4, Rules(teams=True), {BLUE}),  # the second to come is the host's partner
        (5, Rules(), {RED, YELLOW, BLUE, PURPLE, ORANGE}),
    ],
)
def test_only_a_color_that_is_free_and_fits_can_be_had(seat, ann, bob, seats, rules, free):
    for color in Color:
        choose(match := seat(ann, seats=seats, rules=rules), ann, GREEN)
        if color in free:
            seating.join(match.code, bob.pk, color=color)
            assert now(fill(match, ann)).player(bob.pk).color == color
        else:
            with pytest.raises(RefusedError, match="no longer free"):
                seating.join(match.code, bob.pk, color=color)
            assert now(match).player(bob.pk) is None


def test_nobody_chooses_for_another_or_after_the_start(seat, ann, bob):
    match = seat(ann, bob, seats=3)
    with pytest.raises(RefusedError):
        seating.choose_color(match.code, ann.pk, now(match).player(bob.pk).seat_id, RED)
    with pytest.raises(RefusedError, match="already started"):
        choose(fill(match, ann), bob, RED)


def test_a_rematch_keeps_chosen_colors_and_passes_the_first_roll_on(seat, ann, bob):
    choose(match := seat(ann), ann, BLUE)
    seating.join(match.code, bob.pk)
    match.refresh_from_db()
    resign(match, bob)
    settle(match.code)
    for user in (ann, bob):
        again = rematches.rematch(match.code, user.pk)
    assert (now(again).player(ann.pk).color, now(again).log.state.turn) == (BLUE, match.colors[1])


def test_a_host_adds_seats_once_for_each_tap_and_the_board_follows(seat, ann, bob):
    match = seat(ann, bob, seats=4)
    for count in (5, 5, 6):
        sizing.add_seat(match.code, ann.pk, count)
        assert (now(match).seat_count, now(match).rules.six_arms) == (count, True)
    for user, count, why in ((ann, 7, "no room"), (bob, 6, "Only the host")):
        with pytest.raises(RefusedError, match=why):
            sizing.add_seat(match.code, user.pk, count)
    with pytest.raises(RefusedError, match="no room"):
        sizing.add_seat(seat(ann, seats=4, rules=Rules(teams=True)).code, ann.pk, 5)


def test_a_start_with_fewer_goes_back_to_four_arms_and_keeps_the_colors_that_fit(seat, ann, bob):
    with pytest.raises(RefusedError, match="too few"):
        sizing.start((match := seat(ann, seats=6)).code, ann.pk)
    choose(match, ann, PURPLE)
    seating.join(match.code, bob.pk, color=GREEN)
    for _tap in range(2):
        sizing.start(match.code, ann.pk)
    assert (now(match).status, now(match).rules) == ("playing", Rules())
    assert [player.color for player in now(match).players] == [BLUE, GREEN]


def test_a_rated_table_of_another_size_needs_everyones_consent_again(seat, ann, bob):
    match = seat(ann, bob, seats=4, rated=True)
    sizing.start(match.code, ann.pk)
    seating.join(match.code, bob.pk)  # from a page that still shows four seats
    assert now(match).status == "waiting"
    seating.join(match.code, bob.pk, amendments=1)
    assert (now(match).status, now(match).stakes, now(match).seat_count) == ("playing", "rated", 2)
