import re

from tests.site import wait_until
from tests.visitors import heard


def test_the_friends_page_shows_a_request_a_friend_and_a_parting_as_they_come(site):
    ann, bob = site.player(), site.player()
    page = ann.page("friends")
    heard(page, "with one tap")
    bob.post("/friends/add/", name=ann.name)
    assert bob.name in heard(page, "They want to be your friend")
    ann.post("/friends/accept/", name=bob.name)
    assert "is-online" not in heard(page, 'id="friend-')
    bob.page("page")
    heard(page, "is-online")
    bob.post("/friends/remove/", name=ann.name)
    assert bob.name not in heard(page, "with one tap")


def test_a_page_that_reconnects_keeps_its_place_in_the_queue(site):
    ann, bob, queue = site.player(), site.player(), "pairing/4/quick"
    place = re.search(r'data-place="([^"]+)"', ann.http.get(f"/{queue}/").text)[1]
    first = ann.page(f"{queue}/?place={place}&")
    heard(first, "Waiting for 3")
    heard(bob.page(f"{queue}/?place={place}&"), "Waiting for 2")  # not his to use
    first.close()
    wait_until(lambda: len(site.query("SELECT 1 FROM lobby_ticket")) == 1)
    shown = heard(ann.page(f"{queue}/?place={place}&"), "Waiting for 2")
    assert shown.index(ann.name) < shown.index(bob.name)
