import re
from dataclasses import replace

import pytest
import segno

from accounts.models import SiteSettings
from games.engine import PRESETS, Rules
from games.matches.models import DiceSecret
from games.matches.options import DESCRIPTIONS
from games.web.board import rulebook
from tests.matches.playing import resign
from tests.visitors import PASSWORD

FORM = {"seats": 2, "preset": "official", "visibility": "private"}


def test_the_form_defaults_to_two_seats_official_and_private(client, ann):
    client.force_login(ann)
    form = client.get("/tables/new/").context["form"]
    assert {name: form[name].value() for name in FORM} == FORM


@pytest.mark.parametrize("option", DESCRIPTIONS)
def test_every_option_changes_the_rules_in_words(option):
    value = getattr(Rules(), option)
    other = replace(Rules(), **{option: not value if isinstance(value, bool) else 2})
    assert len(set(rulebook.in_words(other)) - set(rulebook.in_words(Rules()))) == 1


def test_a_visitor_reads_the_rules_before_sitting_down(client, seat, ann):
    page = client.get(seat(ann, rules=PRESETS["quick"]).get_absolute_url()).text
    assert "Quick rules" in page
    assert "1 pawn home is enough to win." in page
    assert "A capture earns" not in page  # as it does by the Official rules


@pytest.mark.parametrize(
    ("host", "network_url", "shared", "warned"),
    [
        ("127.0.0.1:8000", None, "http://127.0.0.1:8000", True),
        ("localhost", None, "http://localhost", True),
        ("[::1]:8000", None, "http://[::1]:8000", True),
        ("localhost:8000", "http://192.0.2.7:8000", "http://192.0.2.7:8000", False),
        ("0.0.0.0:8000", "http://192.0.2.7:8000", "http://192.0.2.7:8000", False),
        ("ludo.example", "http://192.0.2.7:8000", "http://ludo.example", False),
    ],
)
def test_the_invitation_uses_an_address_that_friends_can_reach_or_says_that_it_has_none(
    client, settings, seat, ann, host, network_url, shared, warned
):
    settings.NETWORK_URL = network_url
    path = seat(ann).get_absolute_url()
    client.force_login(ann)
    page = client.get(f"{path}?from=chat", headers={"host": host}).text
    assert f'href="{shared}{path}"' in page
    assert segno.make(shared + path).svg_inline(omitsize=True, light="#fff") in page
    assert ("Works on this computer only" in page) == warned


def test_the_invitation_survives_a_login_and_only_join_takes_a_seat(client, seat, ann, bob):
    match = seat(ann)
    path = match.get_absolute_url()
    login = client.post(f"{path}join/").url
    assert client.post(login, {"login": "bob", "password": PASSWORD}).url == path
    assert ">Join<" in client.get(path).text
    assert client.get(f"{path}join/").status_code == 405
    assert match.seats.count() == 1
    client.post(f"{path}join/")
    assert match.seats.count() == 2


def test_the_last_free_seat_is_bottom_left_for_a_visitor_and_stays_put_for_the_host(
    client, seat, ann, bob, cat
):
    link = seat(ann, bob, cat, seats=4, rules=Rules(teams=True)).get_absolute_url()
    assert re.search(r'class="corner-0 \w+ free"', client.get(link).text)
    client.force_login(ann)
    assert 'class="corner-0 fire mine"' in client.get(link).text


def test_a_latecomer_is_told_why_and_watches(client, seat, ann, bob, cat):
    client.force_login(cat)
    page = client.post(f"{seat(ann, bob).get_absolute_url()}join/", follow=True).text
    assert "Every seat is taken" in page
    assert "Ask for a seat" in page


@pytest.mark.parametrize("typed", ["{code}", "{CODE}/", "{code}/).", "{code}/%20", "%20{code}/"])
def test_a_link_works_as_people_type_or_paste_it(client, seat, ann, typed):
    match = seat(ann)
    response = client.get("/matches/" + typed.format(code=match.code, CODE=match.code.upper()))
    assert response.url == match.get_absolute_url()


def test_an_unknown_match_is_not_found(client, db):
    assert client.get("/matches/nosuchcode/").status_code == 404
    assert client.post("/matches/nosuchcode/join/").status_code == 404


def test_a_plain_post_plays_and_a_repeated_one_does_not(client, seat, ann, bob):
    match = seat(ann, bob)
    client.force_login(match.seats.get(color="red").user)
    act = f"{match.get_absolute_url()}act/"
    for _ in range(2):
        assert client.post(act, {"action": "roll", "seq": 0}).url == match.get_absolute_url()
    assert "“seq” is missing" in client.post(act, {"action": "roll"}, follow=True).text
    assert match.events.count() == 1


def test_the_secret_shows_only_once_a_match_has_ended_however_it_ends(client, seat, ann, bob):
    played, cancelled = seat(ann, bob), seat(ann)
    client.force_login(ann)

    def shows_secret(match):
        page = client.get(match.get_absolute_url()).text
        assert match.commitment in page
        return DiceSecret.objects.get(match=match).seed in page

    assert not shows_secret(played)
    assert not shows_secret(cancelled)
    resign(played, bob)
    client.post(f"{cancelled.get_absolute_url()}cancel/")
    assert shows_secret(played)
    assert shows_secret(cancelled)


def test_the_sites_notice_is_among_the_cards_and_not_over_the_board(client, seat, won, ann, bob):
    SiteSettings(pk=1, notice="Back at eight").save()
    for match in (seat(ann, bob), won(ann, bob)):
        page = client.get(match.get_absolute_url()).text
        assert ("Back at eight" in page, 'class="messages"' in page) == (True, False)
