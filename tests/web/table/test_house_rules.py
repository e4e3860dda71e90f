import re
from dataclasses import replace

import pytest

from games.engine import PRESETS, Rules
from games.matches.models import Match
from games.matches.rules_form import entered

FORM = {"seats": 4, "visibility": "private"}
OURS = Rules(enter_on_one=True, play_on=True)


def sent(preset, rules):
    return FORM | {key: one for key, one in entered(preset, rules).items() if one is not False}


def chosen(page):
    return re.findall(r'name="preset" value="(\w+)"[^>]* checked', page.text)


@pytest.fixture
def host(client, ann):
    client.force_login(ann)
    client.post("/tables/new/", sent("official", OURS))
    return client


def test_last_times_house_rules_are_not_shown_as_official(host):
    page = host.get("/tables/new/")
    assert (chosen(page), "Your house rules" in page.text) == (["custom"], True)


@pytest.mark.parametrize(
    ("changes", "rules"),
    [
        ({}, OURS),
        ({"preset": "official"}, Rules()),
        ({"preset": "quick", "three_tries": "on"}, replace(PRESETS["quick"], three_tries=True)),
        ({"seats": "2v2"}, Rules(enter_on_one=True, teams=True)),
    ],
)
def test_the_table_has_the_rules_that_are_chosen(host, changes, rules):
    assert host.post("/tables/new/", sent("custom", OURS) | changes).status_code == 302
    assert Match.objects.latest("pk").rules == rules


def test_changes_that_make_a_preset_come_back_as_that_preset(host):
    host.post("/tables/new/", sent("relaxed", PRESETS["master"]))
    page = host.get("/tables/new/")
    assert (chosen(page), "Your house rules" in page.text) == (["master"], False)


def test_a_clash_with_teams_is_said_at_the_top_of_the_form(client, bob):
    client.force_login(bob)
    page = client.post("/tables/new/", sent("official", OURS) | {"seats": "2v2"}).text
    assert page.index("cannot play on") < page.index('name="seats"')
