import re

import pytest
from django.db import OperationalError
from django.test import Client

from accounts import name_only
from accounts.models import Invitation, SiteSettings, User
from games.clubs import owning
from games.matches import seating
from games.tournaments import organising
from tests.matches.playing import resign
from tests.tournaments.holding import Event
from tests.visitors import PASSWORD

HOW = "ask someone who plays here"
EVE = {"username": "Eve", "password1": PASSWORD}


@pytest.fixture(autouse=True)
def _private(db):
    SiteSettings.objects.create(pk=1, audience="my_people", notice="Cake at Nani’s")


def is_in(client):
    return client.get("/rankings/").status_code == 200


def test_the_front_door_says_how_to_get_in_and_leads_a_player_back(client, ann):
    front = client.get("/")
    assert (front.status_code, HOW in front.text) == (200, True)
    for page in (front, client.get("/accounts/login/")):
        assert not any(word in page.text for word in ("Sign up", "Rankings", "Cake"))
    assert "/accounts/login/?next=/players/Ann/" in client.get("/players/Ann/").text
    assert "private" in client.get("/api/v1/rankings/").json()["detail"]


def test_one_who_came_by_a_tables_link_adds_a_password_and_logs_in_elsewhere(client, seat, ann):
    table = seat(ann)
    assert "Your name" in client.get(table.get_absolute_url()).text
    client.post(f"/matches/{table.code}/join/by-name/", {"name": "Nani"})
    assert table.seats.filter(user__display_name="Nani").exists()
    client.post("/accounts/keep/", {"password": PASSWORD})
    (other := Client()).post("/accounts/login/", {"login": "Nani", "password": PASSWORD})
    assert is_in(other)


def test_a_link_shows_only_an_invitation(client, seat, time, ann, bob):
    links = [seat(ann, bob, seats=seats).get_absolute_url() for seats in (2, 3)]
    for link in [*links, Event(time, [ann, bob], start=False, visibility="private").url]:
        page = client.get(link).text
        assert "Your name" in page
        assert not any(word in page for word in ("Bob", "data-socket", "Cake"))
    assert 'og:title" content="Ann invites you' in client.get(links[1]).text


def test_a_chat_app_that_names_no_language_gets_the_hosts(client, seat, ann):
    User.objects.update(language="es")
    assert 'og:title" content="Ann te invita' in client.get(seat(ann).get_absolute_url()).text


def test_a_tournaments_link_admits_by_name_and_a_clubs_does(time, ann):
    event = Event(time, [ann], start=False, visibility="private")
    club = owning.create(ann.pk, {"name": "Family"})
    for path in (f"{event.url}join/by-name/", f"/clubs/join/{club.key}/"):
        (client := Client()).post(path, {"name": "Nani"})
        assert is_in(client)


def test_a_link_that_needs_a_password_leads_through_sign_up(client, time, ann):
    event = Event(time, [ann], start=False, rated=True)
    assert f'href="/accounts/signup/?next={event.url}"' in client.get(event.url).text
    assert "Invitation" not in client.get(f"/accounts/signup/?next={event.url}").text
    client.post("/accounts/signup/", EVE | {"next": event.url}, follow=True)
    assert event.now.entrants.filter(user__username="Eve").exists()


def test_an_admins_invitation_admits_as_many_as_it_says():
    code = Invitation.objects.create().code
    page = Client().get(f"/accounts/signup/?invitation={code}").text
    assert f'type="hidden" name="invitation" value="{code}"' in page
    for name, invitation in [("A", ""), ("B", "made-up"), ("Eve", code), ("C", code)]:
        Client().post("/accounts/signup/", EVE | {"username": name, "invitation": invitation})
    assert [user.username for user in User.objects.all()] == ["Eve"]


def test_sign_up_tells_nobody_without_an_invitation_which_names_are_taken(client, ann):
    form = EVE | {"username": "Ann", "invitation": "made-up"}
    page = client.post("/accounts/signup/", form, follow=True).text
    assert "That invitation does not work" in page
    assert "Ann" not in page
    assert client.get("/accounts/signup/?invitation=%00").status_code == 403


def test_a_results_link_names_nobody_and_leads_a_player_there(client, won, ann, bob):
    link = f"{won(ann, bob).get_absolute_url()}?result"
    page = client.get(link).text
    assert not any(word in page for word in ("Ann", "Bob", "🏆"))
    login = re.search(r'href="(/accounts/login/[^"]+)', page)[1]
    assert client.post(login, {"login": "Ann", "password": PASSWORD}).url == link


def test_no_proxy_may_keep_what_a_player_downloads(client, time, ann, bob, cat):
    client.force_login(ann)
    for path in (f"{Event(time, [ann, bob, cat]).url}standings.csv", "/api/v1/rankings/"):
        answer = client.get(path)
        assert (answer.status_code, "private" in answer["Cache-Control"]) == (200, True)


def test_a_player_with_a_name_only_moves_to_another_browser(client, kid):
    client.post(f"/accounts/move/{name_only.link_token(kid)}/")
    assert is_in(client)


def test_no_link_that_is_over_or_made_up_or_a_strangers_match_admits(
    client, seat, won, time, ann, bob, cat
):
    seating.cancel((cancelled := seat(ann)).code, ann.pk)
    resign(stopped := seat(ann, bob), bob)
    tables = [cancelled, stopped, won(ann, bob), seat(ann, bob, visibility="public")]
    (off := Event(time, [ann], start=False)).do(organising.cancel)
    club = owning.create(ann.pk, {"name": "Family", "is_open": True})
    pages = [f"/matches/{code}/" for code in ("abcdefghjk", *(table.code for table in tables))]
    pages += [off.url, Event(time, [ann, bob, cat]).url, club.get_absolute_url()]
    pages += [f"/clubs/join/{club.code}/", "/", "/privacy/", "//[", "/nowhere"]
    for page in pages:
        for form in ("", "join/", "join/by-name/", "watch/by-name/"):
            if not page.startswith("//"):
                client.post(page + form, {"name": "Eve", "key": "k"})
        client.post("/accounts/signup/", EVE | {"next": page})
        client.post("/accounts/signup/", EVE | {"next": page, "invitation": ""})
    assert User.objects.count() == 3


def test_a_second_tap_gets_in_though_the_first_has_ended_the_link(seat, ann):
    table = seat(ann, visibility="public")
    for _ in range(2):  # each without the cookie that the other was sent
        client = Client()
        client.post(f"/matches/{table.code}/join/by-name/", {"name": "Nani", "key": "k"})
        assert is_in(client)
    assert HOW in Client().get(table.get_absolute_url()).text
    assert User.objects.count() == 2


@pytest.mark.parametrize("mode", ["closed", "invitation"])
def test_the_sign_up_mode_applies_to_links_too(client, seat, ann, mode):
    SiteSettings.objects.update(sign_up=mode)
    link = seat(ann).get_absolute_url()
    client.post(f"{link}join/by-name/", {"name": "Nani"})
    client.post("/accounts/signup/", EVE | {"next": link})
    assert User.objects.count() == 1


def test_nothing_is_shown_while_the_settings_cannot_be_read(client, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(SiteSettings, "read", fail)
    assert client.get("/api/v1/rankings/").status_code == client.get("/").status_code == 503


def test_an_admin_changes_who_it_is_for(admin_client):
    form = {"sign_up": "open"}
    for more, is_open in [({}, False), ({"audience": "anyone"}, True)]:
        assert admin_client.post("/admin/accounts/sitesettings/", form | more).status_code == 302
        assert is_in(Client()) is is_open
