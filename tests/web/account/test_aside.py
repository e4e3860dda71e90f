import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import aside, name_only
from accounts.models import User
from games.flows import rename
from tests.matches.playing import now
from tests.visitors import PASSWORD


@pytest.fixture
def nani(db, client):
    client.post("/tables/new/by-name/", {"name": "Nani"})
    user = get_user(client)
    user.back, user.bring = f"/accounts/aside/{user.pk}/", f"/accounts/aside/{user.pk}/bring/"
    return user


def log_in(client, name="Ann", password=PASSWORD):
    form = {"login": name, "password": password, "next": "/rules/"}
    return client.post("/accounts/login/", form, follow=True)


@pytest.mark.parametrize("path", ["/accounts/", "/accounts/logout/", "/accounts/keep/"])
def test_a_name_only_player_is_offered_to_log_in(client, nani, path):
    assert 'class="button quiet" href="/accounts/login/"' in client.get(path).text


def test_logging_in_asks_and_a_yes_brings_the_matches(client, seat, nani, ann, bob):
    match, other_browser = seat(nani, bob), Client()
    other_browser.force_login(nani)
    page = log_in(client)
    assert "Bring my matches" in page.text
    assert now(match).player(nani.pk)
    question = page.redirect_chain[-1][0]
    assert client.post(question).url == "/rules/"
    assert now(match).player(ann.pk)
    assert "nothing more to bring" in client.post(question, follow=True).text
    client.post("/accounts/logout/")
    assert get_user(client).pk is get_user(other_browser).pk is None


def test_without_a_yes_logging_out_gives_the_browser_back(client, nani, ann):
    log_in(client)
    assert nani.bring in client.get("/accounts/").text
    assert "You play as Nani here." in client.post("/accounts/logout/", follow=True).text
    assert get_user(client) == nani
    assert client.cookies["sessionid"]["max-age"] == name_only.REMEMBERED.total_seconds()


@pytest.mark.parametrize("fault", ["wrong password", "inactive"])
def test_a_login_that_fails_changes_nothing(client, nani, ann, fault):
    User.objects.filter(pk=ann.pk).update(is_active=fault != "inactive")
    log_in(client, password="wrong" if fault == "wrong password" else PASSWORD)
    assert get_user(client) == nani


def test_a_login_whose_answer_never_came_loses_nothing(client, nani, ann):
    client.get("/accounts/login/")
    before = {name: cookie.value for name, cookie in client.cookies.items()}
    log_in(client)
    (again := Client()).cookies.load(before)
    assert "Bring my matches" in log_in(again).text


def test_the_login_page_leads_back_once_the_other_login_has_ended(client, nani, ann):
    log_in(client)
    ann.change_password("another good one")
    assert "Play as Nani" in client.get("/accounts/login/").text
    for _tap in range(2):
        assert "no longer" not in client.post(nani.back, follow=True).text
    assert get_user(client) == nani


def test_a_browser_remembers_several(client, nani, ann):
    client.post("/accounts/logout/", {"aside": "yes"})
    client.post("/tables/new/by-name/", {"name": "Mia"})
    assert "Mia has played" in log_in(client).text
    client.post(nani.back)
    assert "Play as Mia" in client.get("/accounts/").text
    assert get_user(client) == nani


@pytest.mark.parametrize("why", ["another browser", "forged", "kept", "lost on purpose"])
def test_only_its_own_browser_reaches_an_account_and_only_while_it_has_no_password(
    client, seat, nani, ann, bob, why
):
    match = seat(nani, bob)
    client.get("/accounts/login/")
    if why == "kept":
        rename.keep_account(nani.pk, "Nani", PASSWORD)
    elif why == "lost on purpose":
        client.post("/accounts/logout/", {"lose": "yes"})
    else:
        signed = client.cookies[aside.COOKIE].value
        client = Client()
        if why == "forged":
            client.cookies[aside.COOKIE] = signed.partition(":")[0]
    assert "Bring my matches" not in log_in(client).text
    assert client.get(nani.bring).status_code == 302
    client.post(nani.bring)
    client.post(nani.back)
    assert get_user(client) == ann
    assert now(match).player(nani.pk)


def test_a_refusal_says_why_and_asks_again(client, seat, nani, ann):
    seat(nani, ann)
    log_in(client)
    page = client.post(nani.bring, follow=True).text
    assert "Both accounts are at one table" in page
    assert "Bring my matches" in page


@pytest.mark.parametrize("colon", [":", "%3A"])
def test_the_box_for_codes_takes_a_move_link(client, nani, colon):
    link = client.get("/accounts/move/").context["sharing"].url
    pasted, app = f"Here: {link.replace(':', colon)}.", Client()
    page = app.get("/tables/find/", {"code": pasted}, follow=True)
    assert "Play as Nani here?" in page.text
    app.post(page.redirect_chain[-1][0])
    assert get_user(app) == nani
    assert "used, or too old" in Client().get("/tables/find/", {"code": link}, follow=True).text
