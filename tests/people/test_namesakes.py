import re
from html import unescape

import pytest

from accounts.models import User
from games.clubs.models import Membership
from games.friends.models import Friendship
from games.matches.models import Seat
from games.web.http.players import FACES_SHOWN
from tests.friends.test_friends import befriend
from tests.people.test_sight import TABLE, club_of
from tests.visitors import PASSWORD


def namesake(username, name="Bob"):
    return User.objects.create_user(username, display_name=name, password=PASSWORD)


def faces(response):
    return re.findall(r'value="(@\w+)"[^>]*>\s*<i class="avatar', response.text)


def reached():
    return [
        *(seat.user for seat in Seat.objects.filter(invited=True)),
        *(request.friend for request in Friendship.objects.all()),
        *(place.user for place in Membership.objects.filter(state="invited")),
    ]


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize(
    "path", ["/tables/challenge/", "/friends/add/", "{table}invite/", "{club}invite/"]
)
def test_a_shared_name_reaches_nobody_until_a_face_is_chosen(client, seat, ann, bob, path, headers):
    namesake("Bob2")
    client.force_login(ann)
    path = path.format(table=seat(ann).get_absolute_url(), club=club_of(ann).get_absolute_url())
    assert faces(client.post(path, {"name": "bob"}, headers=headers)) == ["@Bob", "@Bob2"]
    assert reached() == []
    client.post(path, {"name": "@Bob"}, headers=headers)
    assert reached() == [bob]


def test_the_new_table_form_shows_their_faces_and_keeps_the_rest(client, ann, bob):
    other = namesake("Bob2")
    client.force_login(ann)
    assert faces(client.get("/tables/new/?opponent=Bob")) == ["@Bob", "@Bob2"]
    asked = client.post("/tables/new/", TABLE | {"opponent": "Bob", "preset": "quick"})
    assert (len(faces(asked)), asked.context["form"]["preset"].value(), reached()) == (
        2,
        "quick",
        [],
    )
    client.post("/tables/new/", TABLE | {"opponent": "@Bob2"})
    assert reached() == [other]


def test_a_friend_comes_first_among_many_and_oneself_not_at_all(client, bob):
    *_crowd, friend = (namesake(f"Bob{n}") for n in range(FACES_SHOWN + 1))
    befriend(bob, friend)
    client.force_login(bob)
    asked = client.post("/tables/challenge/", {"name": "Bob"})
    assert (faces(asked)[:2], len(faces(asked))) == ([f"@{friend.username}", "@Bob0"], FACES_SHOWN)
    assert "type @ and their username" in asked.text


def test_one_who_cannot_be_seen_is_not_among_the_faces(client, ann, kid):
    seen = namesake("Mia", "Little Mia")
    client.force_login(ann)
    client.post("/tables/challenge/", {"name": "Little Mia"})
    assert reached() == [seen]


def test_the_history_asks_which_and_the_api_takes_the_username(client, won, ann, bob):
    mine, theirs = won(bob, ann), won(namesake("Bob2"), ann)
    asked = client.get("/matches/?player=Bob&result=won")
    links = re.findall(r'href="(\?player=%40[^"]+)"', asked.text)
    found = [client.get(f"/matches/{unescape(link)}").context["page"].rows for link in links]
    assert (asked.context["page"].rows, found) == ([], [[mine], [theirs]])
    listed = client.get("/api/v1/matches/?player=Bob").json()["results"]
    assert [one["code"] for one in listed] == [mine.code]
