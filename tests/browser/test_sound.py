"""When a table is heard, and from which of its tabs."""

import pytest

from tests.browser.pages import button, open_as
from tests.site import wait_until
from tests.visitors import play_one

SPIES = """
window.notes = window.warnings = 0;
AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};
addEventListener("table:hurry", () => warnings++);
"""


def listen(page, visitor, code):
    """Browsers allow sound only once a page has been touched."""
    page.add_init_script(SPIES)
    open_as(page, visitor, code)
    page.locator("summary", has_text="Fair dice").click()
    page.evaluate("audio.resume()")
    return page


@pytest.fixture
def two_tabs(site, new_page):
    """The tabs, and a function that says which of them are heard at the next roll."""
    code, sockets = site.started_match()
    first = listen(new_page(), sockets[0].visitor, code)
    tabs = [first, listen(first.context.new_page(), sockets[0].visitor, code)]

    def heard():
        still_open = [tab for tab in tabs if not tab.is_closed()]
        for tab in still_open:
            tab.evaluate("notes = 0")
        play_one(sockets)  # a roll, since the move after a first six plays itself
        rolls = sum(entry["type"] == "roll" for entry in site.log(code))
        for tab in still_open:
            tab.locator(f'#turn[data-rolls="{rolls}"]').wait_for(state="attached")
        return [tab for tab in still_open if tab.evaluate("notes")]

    return *tabs, heard


def voice(tab):
    return tab.evaluate("deviceStorage.get(`voice ${location.pathname}`)")


def test_only_the_tab_that_was_last_used_is_heard_and_the_other_once_that_has_gone(two_tabs):
    first, second, heard = two_tabs
    wait_until(lambda: voice(first) == voice(second))
    assert heard() == [second]
    second.goto("about:blank")
    second.close()
    wait_until(lambda: not voice(first))
    assert heard() == [first]


def test_mute_in_one_tab_reaches_the_other(two_tabs):
    first, second, heard = two_tabs
    button(first, "Mute").click()
    second.get_by_role("button", name="Mute", pressed=True).wait_for()
    second.locator("summary", has_text="Fair dice").click()
    assert heard() == []


def test_a_player_hears_once_that_their_time_is_short_and_the_other_does_not(site, new_page):
    code, sockets = site.started_match(clock="standard")
    red, yellow = (listen(new_page(), socket.visitor, code) for socket in sockets)
    for page in (red, yellow):
        page.evaluate("now = serverNow; serverNow = () => now() + 100_000")
        page.evaluate("dispatchEvent(new Event('live:pushed'))")
    wait_until(lambda: red.evaluate("notes"))
    for page in (red, yellow):
        page.evaluate("dispatchEvent(new Event('live:pushed')); new Promise(setTimeout)")
    assert [page.evaluate("warnings") for page in (red, yellow)] == [1, 0]
