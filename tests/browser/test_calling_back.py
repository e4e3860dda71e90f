from playwright.sync_api import expect

from tests.browser.auditing import audit_of
from tests.browser.pages import button, click_one, connection_is, open_at, submit, visit
from tests.visitors import play_one


def test_turns_are_counted_live_and_the_next_is_offered_after_moving(site, new_page):
    me, other = site.player(), site.player()
    lobby = open_at(new_page(), me, "/")
    for _ in range(2):
        code = me.open_table()
        other.post(f"/matches/{code}/join/")
        sockets = [other.watch(code), me.watch(code)]
        while sockets[0].board.action:
            play_one(sockets)
    expect(lobby).to_have_title("(2) Play · Ludo", timeout=30_000)

    lobby.get_by_role("link", name="2 matches wait for you").click()
    lobby.locator("#roll").wait_for()
    connection_is(lobby, "open")
    first, offer = lobby.url, lobby.get_by_role("link", name="Next match")
    assert (lobby.title().startswith("(2) "), offer.is_visible()) == (True, False)
    while lobby.locator("#table.my-turn").count():
        lobby.evaluate("document.querySelector('#roll, .choice')?.click()")
        lobby.wait_for_timeout(100)
    offer.click()
    lobby.locator("#roll").wait_for()
    assert lobby.url != first


def test_a_club_gathers_by_its_link_and_calls_its_members_to_a_table(site, new_page):
    owner, nani = open_at(new_page(), site.player(), "/clubs/new/"), new_page()
    owner.get_by_label("Name").fill("Rao family")
    button(owner, "Create club").click()
    nani.goto(owner.locator("#invitation-link").inner_text())
    nani.get_by_label("Your name").fill("Nani")
    button(nani, "Join").click()
    owner.locator("#room").get_by_text("Nani").wait_for()
    assert audit_of(nani) == []

    owner.get_by_text("More", exact=True).click()
    button(owner, "Start a table").click()
    nani.locator("#calls").get_by_role("link", name="Open", exact=True).click()
    submit(nani, "Join")
    assert click_one([owner, nani])
    for path in ("/friends/", "/clubs/", "/accounts/notices/", "/accounts/alerts/", "/privacy/"):
        visit(nani, site, path)
        assert audit_of(nani) == []
