import pytest

from games.engine import Rules
from games.matches import news
from games.notices.kinds import Kind
from games.notices.models import Notice
from tests.notices.causing import awaiting, open_page
from tests.notices.reading import unread
from tests.runner.time import run_out

TIMED_OUT = "Your time ran out, and your turn was played for you"


def test_a_turn_that_the_clock_played_leaves_a_notice_and_an_alert(phone, seat, time, ann, bob):
    run_out(awaiting(bob, seat, ann), time)
    assert (unread(bob), phone.buzzes()) == ([TIMED_OUT], [TIMED_OUT])


def test_whoever_saw_their_time_run_out_gets_no_notice_of_it(seat, time, ann, bob):
    open_page(bob, match := awaiting(bob, seat, ann))
    run_out(match, time)
    time.run_for(seconds=2)
    assert not Notice.objects.filter(user=bob).exists()


@pytest.mark.parametrize(
    ("teams", "places", "told"),
    [
        (False, [1, 2, 2, 4], [Kind.WON, Kind.LOST, Kind.LOST, Kind.LOST]),
        (False, [1, 1, 3, 4], [Kind.SHARED, Kind.SHARED, Kind.LOST, Kind.LOST]),
        (True, [1, 3, 1, 3], [Kind.WON, Kind.LOST, Kind.WON, Kind.LOST]),
        (True, [1, 1, 1, 1], [Kind.SHARED] * 4),
    ],
)
def test_a_first_place_that_sides_share_is_no_win(seat, ann, bob, cat, dan, teams, places, told):
    players = [ann, bob, cat, dan]
    match = seat(*players, seats=4, rules=Rules(teams=teams))
    for user, place in zip(players, places, strict=True):
        match.seats.filter(user=user).update(place=place)
    news.finished(match)
    assert [Notice.objects.filter(user=user).latest("pk").kind for user in players] == told
