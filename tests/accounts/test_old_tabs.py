import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from games.matches.models import Match
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db


def form_on(client, path):
    return dict(
        re.findall(r'name="(key|csrfmiddlewaretoken)" value="(.+?)"', client.get(path).text)
    )


@pytest.mark.parametrize(
    ("page", "action"), [("/", "/tables/computer/by-name/"), ("/accounts/login/",) * 2]
)
def test_a_tab_from_before_a_login_is_loaded_again_and_says_who_is_playing(ann, page, action):
    client = Client(enforce_csrf_checks=True, headers={"Referer": f"http://testserver{page}"})
    old = form_on(client, page) | {"name": "Mia"}
    client.post("/accounts/login/", old | {"login": "Ann", "password": PASSWORD})
    answer = client.post(action, old, follow=True)
    assert (answer.status_code, answer.redirect_chain[0][0]) == (200, page)
    assert "nothing was changed" in answer.text
    assert "You play as Ann here." in answer.text
    assert (get_user(client), Match.objects.count()) == (ann, 0)


def test_an_old_form_leads_to_no_other_site():
    client = Client(enforce_csrf_checks=True, headers={"Referer": "http://testserver//evil.test/"})
    client.get("/")
    assert client.post("/accounts/login/", {"csrfmiddlewaretoken": "a" * 64}).url == "/"


def test_the_language_can_be_switched_after_a_name_was_refused_twice(client, seat, ann):
    table = seat(ann).get_absolute_url()
    for path in ("/tables/computer/by-name/", "/tables/new/by-name/", f"{table}join/by-name/"):
        refusal = client.post(path, {"name": "@"}, headers={"Referer": f"http://testserver{path}"})
        switch = {"language": "es", "next": refusal.context["page_address"]}
        answer = client.post("/language/", switch, follow=True)
        assert (answer.status_code, 'name="name"' in answer.text) == (200, True)
