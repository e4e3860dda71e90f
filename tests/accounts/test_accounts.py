import re

import pytest
from django.contrib.auth import get_user
from django.db import IntegrityError
from django.test import Client

from accounts.browsers import address
from accounts.models import User
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, name, password=PASSWORD):
    return client.post("/accounts/signup/", {"username": name, "password1": password})


def log_in(client, name, password=PASSWORD, **headers):
    return client.post("/accounts/login/", {"login": name, "password": password}, headers=headers)


def test_sign_up_asks_for_a_name_and_a_password_and_sends_no_mail(client, mailoutbox):
    fields = client.get("/accounts/signup/").context["form"].fields
    assert [name for name, field in fields.items() if field.required] == ["username", "password1"]
    assert sign_up(client, " Ann ").url == "/"
    assert get_user(client).username == "Ann"
    assert mailoutbox == []


@pytest.mark.parametrize("name", ["Ann", "ann", " ann ", "ANN"])
def test_a_name_is_one_name_in_any_case_and_with_stray_spaces(client, ann, name):
    assert "Someone has that name" in sign_up(client, name).text
    log_in(client, name)
    assert get_user(client) == ann


@pytest.mark.parametrize(
    ("name", "handle"),
    [("Asha Rao", "AshaRao"), ("आशा", "asa"), ("José", "Jose"), ("D'Souza", "DSouza")],
)
def test_sign_up_takes_a_real_name_and_either_it_or_its_handle_logs_in(client, name, handle):
    assert client.get("/accounts/handle/", {"name": name}).text == handle
    sign_up(client, name)
    user = get_user(client)
    assert (user.display_name, user.username) == (name, handle)
    assert f"with the username {handle}." in client.get("/").text
    for typed in (name, handle, f"@{handle}"):
        client.logout()
        log_in(client, typed)
        assert get_user(client) == user


def test_a_second_player_of_one_name_is_offered_a_handle_and_keeps_their_password(client):
    sign_up(Client(), "Asha Rao")
    form = sign_up(client, "Asha Rao").context["form"]
    assert re.fullmatch(r"AshaRao\d\d", form["handle"].value())
    assert f'value="{PASSWORD}"' in str(form["password1"])
    client.post("/accounts/signup/", form.data)
    assert get_user(client).full_name == f"Asha Rao @{form['handle'].value()}"


@pytest.mark.parametrize(
    ("handle", "why"), [("a b", "letters A to Z"), ("a" * 21, "up to 20"), ("ANN", "is taken")]
)
def test_a_handle_that_cannot_be_had_is_refused(client, ann, handle, why):
    form = {"username": "Zoë", "password1": PASSWORD, "handle": handle}
    assert why in client.post("/accounts/signup/", form).text


def test_the_database_itself_refuses_a_name_in_another_case(ann):
    with pytest.raises(IntegrityError):
        User.objects.create_user("aNN")


@pytest.mark.parametrize(
    ("name", "password", "why"),
    [
        ("\u200b", PASSWORD, "cannot be seen"),
        ("a" * 31, PASSWORD, "up to 30 characters"),
        ("Ann", "short", "too short"),
        ("Ann", "password", "too common"),
    ],
)
def test_a_refused_sign_up_says_why(client, name, password, why):
    assert why in sign_up(client, name, password).text
    assert not User.objects.exists()


def test_five_wrong_passwords_lock_a_name_whatever_its_case_or_the_host_header(client, ann, bob):
    for attempt, name in enumerate(["Ann", "ann", " ANN", "aNn", "anN"]):
        assert "do not match" in log_in(client, name, "wrong", host=f"host{attempt}.test").text
    assert "Too many wrong passwords" in log_in(client, "Ann").text
    log_in(client, "Bob")
    assert get_user(client) == bob


def test_admin_has_no_login_of_its_own(client, admin_user):
    response = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert response.url.startswith("/accounts/login/")
    assert get_user(client).is_anonymous


def test_a_password_can_be_changed_and_logout_works(client, ann):
    client.force_login(ann)
    new = {"oldpassword": PASSWORD, "password1": "a new secret", "password2": "a new secret"}
    assert client.post("/accounts/password/change/", new, follow=True).status_code == 200
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous
    log_in(client, "Ann", "a new secret")
    assert get_user(client) == ann


def test_a_deactivated_player_is_told_so(client, ann):
    User.objects.update(is_active=False)
    assert "inactive" in client.get(log_in(client, "Ann").url).text


def test_with_no_mail_the_reset_page_says_to_ask_an_admin(client):
    assert "/accounts/password/reset/" in client.get("/accounts/login/").text
    assert "Ask an admin" in client.get("/accounts/password/reset/").text


def test_a_new_password_unlocks_the_name_whoever_sets_it(client, ann):
    for _ in range(5):
        log_in(client, "Ann", "wrong")
    assert "Too many wrong passwords" in log_in(client, "Ann").text
    ann.set_password("a new secret")
    ann.save()
    log_in(client, "Ann", "a new secret")
    assert get_user(client) == ann


def test_a_wrong_current_password_is_called_that(client, ann):
    client.force_login(ann)
    form = {"oldpassword": "wrong", "password1": "a new secret", "password2": "a new secret"}
    assert "not your current password" in client.post("/accounts/password/change/", form).text


@pytest.mark.parametrize(
    "bad", ["http://[", "//[", "http://a]b/", "http://a\u2100b/", "/" + "x" * 20_000]
)
def test_a_next_that_is_no_address_is_ignored(client, bad):
    query = {"query_params": {"next": bad}}
    for page in ("/accounts/login/", "/accounts/signup/"):
        assert client.get(page, **query).status_code == 200
    for page, form in (
        ("/accounts/signup/", {"username": "Ann", "password1": PASSWORD}),
        ("/accounts/logout/", {}),
        ("/accounts/login/", {"login": "Ann", "password": PASSWORD}),
    ):
        assert client.post(page, form | {"next": bad}).url == "/"


def test_limits_by_address_count_a_whole_ipv6_network(client):
    def statuses(path, count, post=False):
        ask = client.post if post else client.get
        near = [ask(path, REMOTE_ADDR=f"2001:db8::{n:x}").status_code for n in range(count + 1)]
        return near[-2:], ask(path, REMOTE_ADDR="2001:db8:0:1::1").status_code

    assert statuses("/api/v1/rankings/", 120) == ([200, 429], 200)
    assert statuses("/accounts/login/", 120, post=True) == ([200, 429], 200)


def test_ipv4_clients_of_an_ipv6_socket_are_counted_apart(rf):
    seen = [address(rf.get("/", REMOTE_ADDR=f"::ffff:192.0.2.{n}")) for n in (1, 2)]
    assert seen == ["192.0.2.1", "192.0.2.2"]
