import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db

LOCKED = "Too many wrong passwords"


def log_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def at(address):
    return Client(REMOTE_ADDR=f"192.0.2.{address}")


def guesses_allowed(browsers):
    return sum(LOCKED not in log_in(browser, "Ann", "wrong").text for browser in browsers)


def namesake(handle, password):
    return User.objects.create_user(handle, password=password, display_name="Ann")


def test_a_classmates_wrong_passwords_lock_out_only_the_classmate(client, ann):
    assert guesses_allowed([Client()] * 30) == 5
    log_in(client, "Ann")
    assert get_user(client) == ann


def test_guessing_from_ever_new_browsers_is_stopped_at_that_address_alone(ann):
    assert guesses_allowed(at(1) for _ in range(60)) == 15
    log_in(home := at(2), "Ann")
    assert get_user(home) == ann


@pytest.mark.parametrize("door", ["/accounts/login/", "/accounts/signup/"])
def test_guessing_from_many_addresses_is_stopped_and_spares_the_owners_browser(door):
    if "login" in door:
        User.objects.create_user("Ann", password=PASSWORD)
    own = at(1)
    own.post(door, {"login": "Ann", "password": PASSWORD, "username": "Ann", "password1": PASSWORD})
    own.post("/accounts/logout/")
    assert guesses_allowed(at(n % 5) for n in range(80)) == 45
    log_in(own, "Ann")
    assert get_user(own).username == "Ann"


def test_a_browser_is_known_only_to_accounts_that_have_logged_in_there(client, ann, bob):
    log_in(client, "Bob")
    client.post("/accounts/logout/")
    guesses_allowed(Client() for _ in range(15))
    assert LOCKED in log_in(client, "Ann").text


def test_a_known_browser_cannot_guess_without_end(client, ann):
    log_in(client, "Ann")
    client.post("/accounts/logout/")
    assert guesses_allowed([client] * 9) == 5


def test_the_password_tells_namesakes_apart_and_neither_locks_the_other_out(client, ann):
    second = namesake("Ann27", "another secret")
    for user, password in [*[(second, "another secret")] * 6, (ann, PASSWORD)]:
        log_in(client, "ann", password)
        assert get_user(client) == user
        client.post("/accounts/logout/")


def test_logging_in_as_a_namesake_gives_no_free_guesses_at_the_other(ann):
    second = namesake("Ann27", "another secret")
    for number in range(15):
        second.change_password(f"guess {number}")
        log_in(Client(), "Ann", f"guess {number}")
    assert LOCKED in log_in(Client(), "@Ann", "wrong").text


def test_a_namesake_who_logs_in_often_locks_nobody_out(client, ann):
    namesake("Ann27", "another secret")
    for _ in range(20):
        log_in(Client(), "Ann", "another secret")
    log_in(client, "Ann")
    assert get_user(client) == ann


def test_namesakes_with_one_password_choose_among_their_faces(client, ann):
    second = namesake("Ann27", PASSWORD)
    namesake("Ann28", "another secret")
    page = log_in(client, "Ann").text
    assert get_user(client).is_anonymous
    assert re.findall(r'<button[^>]* name="login" value="(.*?)"', page) == ["@Ann", "@Ann27"]
    assert f'value="{PASSWORD}"' in page
    log_in(client, "@Ann27")
    assert get_user(client) == second


def test_a_crowd_of_namesakes_cannot_keep_anyone_from_their_username(client, ann):
    for number in range(9):
        namesake(f"Ann{number}", "another secret")
    assert "Type your username" in log_in(client, "Ann", "another secret").text
    log_in(client, "Ann")
    assert get_user(client) == ann
