"""Mail changes the routes, so these tests share a server of their own."""

import re

import pytest

from tests.site import Site
from tests.visitors import PASSWORD, Visitor


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    mail = {"LUDO_EMAIL_URL": f"filemail:///{folder / 'outbox'}", "LUDO_ALLOWED_HOSTS": "127.0.0.1"}
    with Site(folder, **mail) as site:
        site.outbox = folder / "outbox"
        yield site


@pytest.fixture
def player(site):
    player = site.player()
    player.email = f"{player.name.lower()}@example.com"
    assert "A link is on its way" in press(player, "action_add")
    return player


def press(player, button):
    return player.post("/accounts/email/", email=player.email, **{button: ""}).text


def links(player, path):
    mail = "".join(file.read_text() for file in player.site.outbox.iterdir())
    theirs = [one for one in mail.split("-" * 79) if f"To: {player.email}" in one]
    return re.findall(rf"http://\S+{path}\S+", "".join(theirs))


def ask_for_a_reset(player):
    Visitor(player.site).post("/accounts/password/reset/", email=player.email)
    return links(player, "reset/key")


def test_only_a_confirmed_address_gets_a_reset_and_that_unlocks_the_name(site, player):
    assert ask_for_a_reset(player) == []
    player.post(*links(player, "confirm-email"))
    forgetful = Visitor(site)
    for _ in range(6):
        refusal = forgetful.post("/accounts/login/", login=player.name, password="wrong")
    assert "Too many wrong passwords" in refusal.text
    form = forgetful.http.get(*ask_for_a_reset(player))
    forgetful.post(form.url, password1="a new secret", password2="a new secret")
    home = forgetful.post("/accounts/login/", login=player.name, password="a new secret")
    assert home.url.path == "/"


@pytest.mark.parametrize("confirmed", [False, True])
def test_an_address_can_be_removed_and_its_links_die(player, confirmed):
    [confirmation] = links(player, "confirm-email")
    if confirmed:
        player.post(confirmation)
    resets = ask_for_a_reset(player)
    assert "Remove this address" in player.http.get("/accounts/email/").text
    press(player, "action_remove")
    assert player.email not in player.http.get("/accounts/email/").text
    assert ask_for_a_reset(player) == resets
    assert all("has expired" in player.http.get(link).text for link in [confirmation, *resets])


def test_asking_for_the_link_again_says_whether_one_was_sent(player):
    assert "No new link was sent" in press(player, "action_send")
    player.post(*links(player, "confirm-email"))
    assert "needs no link now" in press(player, "action_send")
    assert len(links(player, "confirm-email")) == 1


def test_a_second_tap_on_any_button_says_how_things_stand(player):
    assert "is on your account" in press(player, "action_add")
    [link] = links(player, "confirm-email")
    player.post(link)
    again = player.post(link)
    assert (again.status_code, "you are done" in again.text) == (200, True)
    press(player, "action_remove")
    assert "has been removed" in press(player, "action_remove")


def test_only_a_confirmed_address_is_kept_from_another_sign_up(site, player):
    def sign_up():
        form = {"username": site.new_name(), "password1": PASSWORD, "email": player.email}
        return (visitor := Visitor(site)), visitor.post("/accounts/signup/", **form)

    owner, welcome = sign_up()
    assert welcome.url.path == "/"
    assert "No new link was sent" in welcome.text  # the address has just had the other's
    assert player.email in owner.http.get("/accounts/email/").text
    player.post(*links(player, "confirm-email"))
    assert "already registered" in sign_up()[1].text
