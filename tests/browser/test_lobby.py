import pytest

from tests.browser.pages import LAN_NAME, button, connection_is, log_in_as


@pytest.fixture
def at_home(site, new_page):
    def at_home():
        page, player = new_page(), site.player()
        log_in_as(page, player)
        page.goto(f"http://{LAN_NAME}:{site.port}/")
        connection_is(page, "open")
        return page, player.name

    return at_home


def find_an_opponent(page, *choices):
    page.get_by_role("link", name="Play online").click()
    for choice in choices:
        page.get_by_role("radio", name=choice, exact=True).check()
    button(page, "Find an opponent").click()


def test_two_strangers_find_each_other_and_back_does_not_queue_again(site, at_home):
    (ann, name), (bob, _) = at_home(), at_home()
    find_an_opponent(ann, "1v1", "Quick")
    bob.get_by_role("link", name=f"Play online Waiting: {name}").click()
    assert bob.get_by_role("radio", name="Quick").is_checked()
    bob.get_by_role("link", name="Join").filter(has_text=name).click()
    for page in (ann, bob):
        page.get_by_role("timer").wait_for()
    assert ann.url == bob.url
    ann.go_back()
    button(ann, "Find an opponent").wait_for()
    ann.get_by_text("Waiting: ").wait_for(state="detached")


def test_a_lone_player_is_offered_the_computer(site, at_home):
    page, _ = at_home()
    find_an_opponent(page, "4 players", "Official")
    page.get_by_text("Waiting for 3 more players").wait_for()
    site.query("UPDATE lobby_ticket SET joined_at = datetime(joined_at, '-10 seconds')")
    button(page, "Play the computer").click()
    page.locator(".seat").get_by_text("Medium bot 3").wait_for()
    assert site.query("SELECT id FROM lobby_ticket") == []


def test_a_challenge_from_the_lobby_is_accepted_on_another_page(at_home):
    (ann, _), (bob, name) = at_home(), at_home()
    bob.get_by_role("link", name="Matches").click()
    ann.get_by_role("link", name=f"Challenge {name}", exact=True).click()
    button(ann, "Create table").click()
    button(bob, "Accept").click()
    for page in (ann, bob):
        page.locator("#table.playing").wait_for(state="attached")


def test_a_public_table_appears_with_its_estimate_kept_true_and_can_be_joined(at_home):
    (ann, name), (bob, _) = at_home(), at_home()
    ann.get_by_role("link", name="Play a friend").click()
    ann.get_by_label("4 players").check()
    ann.locator("#estimate-official").get_by_text("About 25 min").wait_for()
    ann.get_by_text("No rush clock · Casual · Private").click()
    ann.get_by_label("Public").check()
    ann.get_by_text("No rush clock · Casual · Public").wait_for()
    button(ann, "Create table").click()
    bob.get_by_role("link", name="3 free seats").filter(has_text=name).click()
    button(bob, "Join").click()
    ann.get_by_text("Waiting for 2 more players").wait_for()
