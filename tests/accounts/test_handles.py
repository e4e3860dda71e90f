import re
import sys

import pytest
import regex
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from accounts.names import NameField
from tests.accounts.test_accounts import log_in, sign_up
from tests.moderation.judging import sanction
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db


def test_every_emoji_can_be_in_a_name_in_the_form_that_a_keyboard_gives():
    everything = "".join(map(chr, range(sys.maxunicode)))
    for emoji in regex.findall(r"(?=\p{Emoji})\p{Extended_Pictographic}", everything):
        name = NameField().clean(f"Raj{emoji}\ufe0f")
        assert NameField().clean(name) == name
    assert NameField().clean("Raj‼\ufe0f") == "Raj!!"


@pytest.mark.parametrize("names", [("عمر", "عامر"), ("राम", "रमा"), ("José", "Jose!")])
def test_nobody_is_told_that_a_name_is_taken_when_only_its_spelling_is(names):
    for name in names:
        sign_up(client := Client(), name)
        assert get_user(client).plain_name == name


def test_a_name_in_arabic_script_gets_a_number_which_its_own_keyboard_can_type(client):
    assert client.get("/accounts/handle/", {"name": "محمد علي"}).text == ""
    sign_up(client, "محمد علي")
    user = get_user(client)
    assert re.fullmatch(r"\d{4}", user.username)
    assert f"or with the username {user.username}." in client.get("/").text
    for typed in ("محمد علي", "".join(chr(0x660 + int(digit)) for digit in user.username)):
        log_in(elsewhere := Client(), typed)
        assert get_user(elsewhere) == user
    assert "Someone has that name" in sign_up(Client(), "محمد علي").text


def test_a_newcomer_in_arabic_script_gets_a_number_too(client):
    client.post("/tables/new/by-name/", {"name": "عائشہ"})
    assert get_user(client).username.isdecimal()


@pytest.mark.parametrize("reserved", ["ann", "closed-7"])
def test_admin_cannot_add_a_user_under_a_reserved_name(admin_client, mod, ann, reserved):
    sanction(mod, ann, "rename")
    for name in (reserved, "Eve"):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        admin_client.post("/admin/accounts/user/add/", form)
    assert (bool(User.objects.named(reserved)), bool(User.objects.named("Eve"))) == (False, True)
