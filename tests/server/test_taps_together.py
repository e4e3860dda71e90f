import re
from functools import partial

import pytest

from tests.site import together
from tests.visitors import Visitor

TABLE = {"seats": 2, "preset": "official", "visibility": "private"}
COMPUTER = {"bots": 1, "level": "greedy", "preset": "quick"}


def key_on(visitor, path):
    return re.search(r'name="key" value="([^"]+)"', visitor.http.get(path).text)[1]


def three_taps(visitor, path, **form):
    """The addresses that they lead to."""
    taps = together([partial(visitor.post, path, follow=False, **form)] * 3)
    return {tap.headers["location"] for tap in taps}


@pytest.mark.parametrize(
    ("path", "form"), [("/tables/new/", TABLE), ("/tables/computer/", COMPUTER)]
)
def test_three_taps_on_a_form_open_one_table_and_a_new_form_opens_another(site, path, form):
    ann = site.player()
    first, second = (three_taps(ann, path, key=key_on(ann, path), **form) for _page in range(2))
    assert (len(first), len(second), first == second) == (1, 1, False)


def test_three_taps_on_the_welcome_page_start_one_match(site):
    for _visit in range(8):
        visitor = Visitor(site)
        key = key_on(visitor, "/")
        assert len(three_taps(visitor, "/tables/computer/by-name/", name="Mia", key=key)) == 1


def test_three_taps_on_an_old_welcome_page_start_one_match(site):
    for _visit in range(8):
        assert len(three_taps(site.player(), "/tables/computer/by-name/", name="Mia")) == 1


def test_three_taps_on_a_face_send_one_challenge(site):
    assert len(three_taps(site.player(), "/tables/challenge/", name=site.player().name)) == 1
