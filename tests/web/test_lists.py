import pytest
from django.utils import timezone

from accounts.models import User
from games.matches import seating
from games.web.views.history import PAGE_SIZE
from tests.matches.playing import resign


def listed(client, path):
    return [row.match for row in client.get(path).context["rows"]]


@pytest.fixture
def finished(seat):
    def finished(host, guest, **table):
        match = seat(host, guest, **table)
        resign(match, guest)
        return match

    return finished


def test_home_lists_my_open_matches_only(client, seat, finished, ann, bob, cat):
    waiting, playing = seat(ann), seat(bob, ann)
    seat(bob, cat)
    finished(ann, bob)
    seating.cancel(seat(ann).code, ann.pk)
    client.force_login(ann)
    assert listed(client, "/") == [playing, waiting]


def test_home_says_where_it_is_my_turn(client, seat, ann, bob):
    seat(ann)
    for place in seat(ann, bob).seats.all():
        client.force_login(place.user)
        assert client.get("/").text.count("Your turn") == (place.color == "red")


def test_history_has_public_matches_and_my_private_ones_by_when_they_ended(
    client, seat, finished, ann, bob, cat
):
    begun_first = seat(ann, bob, visibility="public")
    mine = finished(ann, bob)
    public = finished(bob, cat, visibility="public")
    finished(bob, cat)
    seat(bob, cat, visibility="public")
    resign(begun_first, ann)
    assert listed(client, "/matches/") == [begun_first, public]
    client.force_login(ann)
    assert listed(client, "/matches/") == [begun_first, public, mine]


def test_lists_take_a_fixed_number_of_queries_and_history_has_pages(
    client, seat, finished, ann, bob, django_assert_num_queries
):
    oldest, *_ = [finished(ann, bob) for _ in range(PAGE_SIZE + 1)]
    for _ in range(3):
        seat(ann, bob, visibility="public"), seat(ann, visibility="public")
    User.objects.update(seen_at=timezone.now())
    client.force_login(ann)
    with django_assert_num_queries(11):
        client.get("/")
    with django_assert_num_queries(5):
        assert 'href="?page=2"' in client.get("/matches/?page=nonsense").text
    assert listed(client, "/matches/?page=2") == [oldest]


def test_a_match_that_i_have_resigned_from_is_no_longer_mine(client, seat, ann, bob, cat):
    match = seat(ann, bob, cat, seats=3)
    resign(match, ann)
    client.force_login(ann)
    assert listed(client, "/") == []
    assert match.seats.get(user=ann).place == 3
