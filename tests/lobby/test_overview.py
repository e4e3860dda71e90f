from games.lobby import overview, presence
from games.matches import seating
from games.web.lobby.presenter import Lobby


def open_page(user, seat=None):
    presence.pages[user.username] = presence.Page(user.pk, (seat.pk,) if seat else ())


def test_a_player_is_online_while_a_page_is_open_and_a_moment_longer(time, ann, bob):
    open_page(ann)
    time.run_for(minutes=1)
    presence.pages.clear()
    time.run_for(seconds=5)
    assert overview.read().online == [(ann.pk, "Ann", "", "")]
    time.run_for(seconds=7)
    assert overview.read().online == []


def test_the_lobby_lists_public_tables_with_a_free_seat_and_a_host_who_is_online(
    time, seat, ann, bob, cat
):
    listed = seat(ann, visibility="public")
    seat(ann)
    seat(bob, visibility="public")
    seating.invite(seat(ann, visibility="public").code, ann.pk, cat)
    open_page(ann)
    time.run_for(seconds=1)
    assert overview.read().tables == [listed]


def test_the_lobby_lists_public_matches_at_which_someone_is_sitting(time, seat, ann, bob, cat):
    attended, private = seat(ann, bob, visibility="public"), seat(bob, cat)
    seat(ann, cat, visibility="public")
    open_page(ann, attended.seats.get(user=ann))
    open_page(bob, private.seats.get(user=bob))
    time.run_for(seconds=15)
    assert overview.read().in_play == [attended]


def test_drawing_the_lobby_for_one_more_viewer_takes_no_query(
    time, seat, ann, bob, cat, django_assert_num_queries
):
    table = seat(ann, seats=3, visibility="public")
    seating.add_guest(table.code, ann.pk, "Mia")
    open_page(ann)
    time.run_for(seconds=1)
    lobby = Lobby(overview.read())
    with django_assert_num_queries(0):
        assert table.code in "".join(lobby.regions(bob.pk, set()))
        assert table.code not in "".join(lobby.regions(ann.pk, set()))
