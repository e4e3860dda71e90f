import re

from tests.whole_site.routes import CLUB, CUP


def tabs(client):
    """But for Rules, which only a wide screen has."""
    nav = client.get("/about/").text.split("<nav")[1].split("</nav>")[0]
    return re.findall(r'href="(.*?)"', nav)[:-1]


def test_a_visitor_and_a_newcomer_get_no_tab_for_an_empty_page(client, ann):
    assert tabs(client) == ["/", "/puzzles/", "/matches/"]
    client.force_login(ann)
    assert tabs(client) == ["/", "/friends/", "/puzzles/", "/matches/"]


def test_a_tab_leads_to_my_club_or_to_the_list_of_them(client, ann, bob):
    client.force_login(ann)
    club = client.post("/clubs/new/", CLUB).url
    assert tabs(client)[1] == club
    client.post("/clubs/new/", CLUB | {"name": "Office"})
    assert tabs(client)[1] == "/clubs/"
    client.force_login(bob)
    assert tabs(client)[1] == "/friends/"


def test_in_a_club_friends_have_a_tab_once_someone_asks(client, ann, bob):
    client.force_login(ann)
    client.post("/clubs/new/", CLUB)
    assert "/friends/" not in tabs(client)
    client.force_login(bob)
    client.post("/friends/add/", {"name": "Ann"})
    client.force_login(ann)
    assert "/friends/" in tabs(client)


def test_tournaments_have_a_tab_while_one_is_on_that_i_may_see(client, ann, bob, cat):
    client.force_login(ann)
    cup = client.post("/tournaments/new/", CUP).url
    assert "/tournaments/" in tabs(client)
    client.force_login(bob)
    assert "/tournaments/" not in tabs(client)
    client.post(f"{cup}join/")
    assert "/tournaments/" in tabs(client)
    client.post("/tournaments/new/", CUP | {"visibility": "public"})
    client.force_login(cat)
    assert "/tournaments/" in tabs(client)


def test_a_rated_player_gets_the_rankings_and_never_more_than_five_tabs(client, won, ann, bob):
    won(ann, bob, rated=True)
    client.force_login(ann)
    assert "/rankings/" in tabs(client)
    client.post("/clubs/new/", CLUB)
    client.post("/friends/add/", {"name": "Bob"})
    assert tabs(client)[2:] == ["/friends/", "/puzzles/", "/rankings/"]
