import re

import pytest
from django.test import Client
from django.utils import translation

from accounts import digits
from accounts.models import User
from tests.visitors import PASSWORD

pytestmark = pytest.mark.django_db


def language_of(answer):
    return re.search(r'<html lang="(\w+)" dir="(\w+)"', answer.text).groups()


def in_language(code, english):
    with translation.override(code):
        translated = translation.gettext(english)
    assert translated != english
    return translated


@pytest.mark.parametrize(
    ("wanted", "due"),
    [
        ("hi-IN,en;q=0.8", ("hi", "ltr")),
        ("fr,es-419;q=0.9", ("es", "ltr")),
        ("ur-PK", ("ur", "rtl")),
        ("ar", ("ar", "rtl")),
        ("bn-BD", ("bn", "ltr")),
        ("fr", ("en", "ltr")),
    ],
)
def test_the_language_follows_the_browser(client, wanted, due):
    answer = client.get("/", headers={"Accept-Language": wanted})
    assert language_of(answer) == due
    assert "Accept-Language" in answer["Vary"]
    assert translation.get_language() == "en"


def test_the_switch_beats_the_browser_and_returns_to_its_page():
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "es"})
    assert 'name="next" value="/rankings/?board=week"' in client.get("/rankings/?board=week").text
    answer = client.post("/language/", {"language": " UR ", "next": "/rules/"}, follow=True)
    assert (answer.redirect_chain[-1][0], language_of(answer)) == ("/rules/", ("ur", "rtl"))
    refused = client.post("/language/", {"language": "xx", "next": "//evil.test"}, follow=True)
    assert refused.redirect_chain == [("/", 302)]
    assert in_language("ur", "This site does not have that language.") in refused.text


def test_on_the_answer_to_a_form_the_switch_leads_to_the_forms_page(client):
    answer = client.post("/tables/computer/by-name/", headers={"Referer": "http://testserver/?a=1"})
    assert 'name="next" value="/?a=1"' in answer.text


def test_it_is_kept_with_the_account_for_its_other_devices(client, ann):
    other = Client(headers={"Accept-Language": "es"})
    for device in (client, other):
        device.force_login(ann)
    client.post("/language/", {"language": "bn"})
    assert language_of(other.get("/")) == ("bn", "ltr")
    other.post("/language/", {"language": "en"})
    assert language_of(client.get("/")) == language_of(other.get("/")) == ("en", "ltr")
    assert client.cookies["django_language"].value == "en"


def test_a_visitors_choice_goes_to_a_new_account_but_replaces_no_accounts_own(client, ann):
    User.objects.filter(pk=ann.pk).update(language="ar")
    client.post("/language/", {"language": "hi"})
    client.post("/tables/computer/by-name/", {"name": "Nani"})
    assert User.objects.get(name_only=True).language == "hi"
    client.post("/accounts/logout/", {"lose": "on"})
    answer = client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD}, follow=True)
    assert language_of(answer) == ("ar", "rtl")


def test_admin_stays_in_english(client, mod):
    client.force_login(mod)
    client.post("/language/", {"language": "ur"})
    assert language_of(client.get("/admin/")) == ("en", "ltr")


def test_the_manifest_the_worker_and_the_offline_page_follow(client):
    english = client.get("/sw.js").text
    client.post("/language/", {"language": "ar"})
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["lang"], manifest["dir"]) == ("ar", "rtl")
    tagline = "Ludo with exact rules, fair dice and no ads."
    assert manifest["description"] == in_language("ar", tagline)
    assert client.get("/sw.js").text != english
    assert language_of(client.get("/offline/")) == ("ar", "rtl")


def test_a_link_preview_is_in_the_hosts_language_unless_the_chat_app_names_one(client, seat, ann):
    User.objects.filter(pk=ann.pk).update(language="hi")
    link, invites = seat(ann).get_absolute_url(), "%(name)s invites you to play Ludo"
    assert in_language("hi", invites) % {"name": "Ann"} in client.get(link).text
    asked = Client().get(link, headers={"Accept-Language": "es"})
    assert in_language("es", invites) % {"name": "Ann"} in asked.text


@pytest.mark.parametrize("zero", "\u0966\u09e6\u06f0\u0660", ids=["hi", "bn", "ur", "ar"])
def test_digits_of_any_script_are_read(client, seat, ann, zero):
    def typed(text):
        return text.translate({ord("0") + n: ord(zero) + n for n in range(10)})

    assert digits.plain(typed("a0123456789")) == "a0123456789"
    (table := seat(ann)).code = "abcde23456"
    table.save()
    assert client.get("/tables/find/", {"code": typed("ABCDE 23456")}).url.endswith("/abcde23456/")
    client.post(
        "/accounts/signup/", {"username": "Ali", "handle": typed("ali7"), "password1": PASSWORD}
    )
    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"login": typed("ali7"), "password": PASSWORD})
    assert client.get("/").context["user"].username == "ali7"
    assert client.get("/api/v1/matches/", {"since": typed("2026-03-31")}).status_code == 200


@pytest.mark.parametrize("chose_as_a_visitor", [False, True])
def test_on_a_shared_phone_one_players_language_is_not_saved_to_the_next(
    client, ann, bob, chose_as_a_visitor
):
    if chose_as_a_visitor:
        client.post("/language/", {"language": "hi"})
    client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    if not chose_as_a_visitor:
        client.post("/language/", {"language": "hi"})
    client.post("/accounts/logout/")
    client.post("/accounts/login/", {"login": "Bob", "password": PASSWORD}, follow=True)
    assert dict(User.objects.values_list("username", "language")) == {"Ann": "hi", "Bob": ""}
