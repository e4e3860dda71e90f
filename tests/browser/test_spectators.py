"""Spectators at a private table: their faces by the board, and their part in its chat."""

from itertools import product

import pytest

from tests.browser.auditing import audit_of
from tests.browser.pages import button, open_as
from tests.browser.test_layout import boxes, overlap

SIZES = [(360, 560), (390, 664), (390, 844), (844, 390), (1024, 768), (1180, 600), (1280, 800)]
IN_THE_WAY = "#board, .seat, #panel, .dock-tools .round, .site-header"


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("seats", [2, 4])
def test_faces_cover_nothing_and_move_no_square(site, new_page, seats):
    code, sockets = site.started_match(seats)
    site.query("UPDATE accounts_user SET display_name = 'Wwwwwwwwwwwwwwwwww' || id")
    site.query("UPDATE matches_match SET revision = revision + 1")
    pages = [
        open_as(new_page(locale=locale), socket.visitor, code)
        for locale, socket in zip(("en", "ur"), sockets, strict=False)
    ]
    board, watching = boxes(pages[0], "#board"), []
    for count in (1, 3, 30):
        watching += [site.player().watch(code) for _ in range(count - len(watching))]
        for page in pages:
            page.locator(".readers li").nth(count - 1).wait_for()
        assert boxes(pages[0], "#board") == board
        for page, (width, height) in product(pages, SIZES):
            page.set_viewport_size({"width": width, "height": height})
            faces = boxes(page, "#watchers a, #watchers a > :visible")
            more = page.locator("#watchers small:visible").all_inner_texts()
            assert page.locator("#watchers .avatar:visible").count() + sum(map(int, more)) == count
            covered = [(a, b) for a, b in product(faces, boxes(page, IN_THE_WAY)) if overlap(a, b)]
            assert covered == [], (count, width, height)
        pages[0].set_viewport_size({"width": 390, "height": 664})
    pages[0].get_by_role("link", name="Watching: 30").click()
    assert audit_of(pages[0]) == []


def test_one_who_plays_bots_gets_a_chat_when_someone_comes_and_it_follows_the_seats(site, new_page):
    host, nani = site.player(), site.player()
    form = {"bots": 1, "level": "random", "preset": "official"}
    code = host.post("/tables/computer/", **form).url.path.split("/")[2]
    player = open_as(new_page(), host, code)
    player.evaluate("window.neverReloaded = true")
    assert not player.locator("#chat").count()

    watcher = open_as(new_page(), nani, code)
    player.get_by_role("link", name="Watching: 1").wait_for()
    say(player, "hello Nani")
    watcher.locator(".said li", has_text="hello Nani").wait_for()
    player.wait_for_function("() => document.getElementById('chat-text').value === ''")
    player.evaluate("scrollTo(0, 0)")
    watcher.get_by_label("React", exact=True).click()
    watcher.locator("#reactions").get_by_label("Well played!").click()
    player.locator(".pop.pair", has_text="👏").wait_for()

    button(watcher, "Ask for a seat").click()
    player.locator(".prompt").get_by_role("button", name="Give").first.click()
    player.locator("#watchers a").wait_for(state="detached")
    watcher.locator("#chat").get_by_role("button", name="Thanks!").click()
    player.locator(".said li", has_text="Thanks!").wait_for()
    assert player.evaluate("window.neverReloaded")
