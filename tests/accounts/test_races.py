"""On the real server. Whichever request wins, the same must hold."""

import re
from functools import partial

import pytest

from tests.site import Site, together
from tests.visitors import PASSWORD, Visitor

ROUNDS = 3


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site


def newcomer(site):
    visitor = Visitor(site)
    visitor.name = site.new_name()
    visitor.post("/tables/new/by-name/", name=visitor.name)
    return visitor


def is_logged_in(visitor):
    return visitor.http.get("/accounts/").url.path == "/accounts/"


def test_a_link_and_a_keep_each_have_one_winner(site):
    for _ in range(ROUNDS):
        first, others = newcomer(site), [Visitor(site) for _ in range(3)]
        link = re.search(r"/accounts/move/[\w:-]+/", first.http.get("/accounts/move/").text)[0]
        together([partial(other.post, link) for other in others])
        [second] = filter(is_logged_in, others)
        both = {"one secret here": first, "another secret": second}
        together([partial(one.post, "/accounts/keep/", password=key) for key, one in both.items()])
        assert is_logged_in(first) != is_logged_in(second)


def test_nothing_sent_with_a_closing_outlasts_it(site):
    for _ in range(ROUNDS):
        host, leaver = site.player(), newcomer(site)
        table = host.open_table(seats=3)
        posts = [
            ("/accounts/close/", {}),
            ("/accounts/", {"name": "Zelda"}),
            ("/friends/add/", {"name": host.name}),
            (f"/matches/{table}/join/", {}),
            ("/tables/computer/", {"bots": 1, "level": "random", "preset": "quick"}),
            ("/accounts/keep/", {"password": PASSWORD}),
        ]
        form = {"follow": False, "password": PASSWORD}
        answers = together([partial(leaver.at(site).post, to, **form | more) for to, more in posts])
        assert max(answer.status_code for answer in answers) < 500
    audit = site.manage("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
