import re

import pytest

from tests.browser.pages import (
    GUARDED_MS,
    await_choice,
    button,
    cancel_table,
    click_one,
    offered,
    open_as,
    play_until_a_move_is_offered,
    reach,
    seq_on,
    submit,
)
from tests.site import wait_until
from tests.visitors import PASSWORD

# Every element, but for the clock, which a script fills in, and the moment of drawing.
ELEMENTS = """[...document.querySelectorAll(
    "#table, #table :not(#turn, #motion *, .time, .ring *, #countdown *)"
)].map(one => [
    one.localName,
    [...one.attributes].filter(one => one.value).map(one => `${one.name}=${one.value}`).sort(),
    one.children.length ? "" : one.textContent.trim(),
])"""


@pytest.fixture
def match(site, new_page):
    """A code, and the pages of red and yellow. Under Quick rules the first roll can be played."""
    code, sockets = site.started_match(preset="quick")
    return code, *(open_as(new_page(), socket.visitor, code) for socket in sockets)


def test_a_table_that_was_pushed_to_is_like_one_that_is_loaded(match):
    _, *pages = match
    for _ in range(12):
        click_one(pages, by_mouse=False)
    await_choice(pages)
    pushed, loaded = pages[0], pages[0].context.new_page()
    loaded.goto(pushed.url)
    assert pushed.locator(".pawn").count() == 8
    wait_until(lambda: not pushed.locator("[aria-disabled], .htmx-settling").count())
    assert pushed.evaluate(ELEMENTS) == loaded.evaluate(ELEMENTS)


def test_a_pawn_moves_when_it_is_tapped(site, match):
    code, *pages = match
    page = play_until_a_move_is_offered(pages)
    seq, pawn = seq_on(page), page.locator(".movable").last
    tapped = int(pawn.get_attribute("data-pawn"))
    pawn.click(force=True)
    # It asks, if the dice have put this pawn where another would land.
    for answer in page.locator(f'.which-pawn .choice[value="{tapped}"]').all():
        answer.click()
    reach(page, seq + 1)
    assert site.log(code)[seq]["pawn"] == tapped


def test_a_double_click_on_roll_does_not_also_act_on_the_next_board(site, match):
    code, *pages = match
    for page in pages:
        # The second click comes with the next buttons already in place.
        page.evaluate("""() => addEventListener("live:pushed", () =>
            document.querySelector(".choice")?.dispatchEvent(new MouseEvent("click", {
                bubbles: true, cancelable: true, detail: 2 })))""")
        page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 1 })")
    page = play_until_a_move_is_offered(pages)
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    button(page, "Rematch").wait_for()
    assert "move" not in [entry["type"] for entry in site.log(code, "player")]


def test_focus_stays_on_the_controls_across_pushes(site, match):
    code, *pages = match
    for page in pages:
        page.locator("#controls").focus()
    offered(pages[0]).focus()
    for presses in range(1, 7):
        page = await_choice(pages)
        seq = seq_on(page)
        if page.locator(".choice").count():
            page.keyboard.press("Tab")
        page.wait_for_timeout(GUARDED_MS)
        page.keyboard.press("Enter")
        reach(page, seq + 1)
        assert len(site.log(code, "player")) == presses


def test_resigning_asks_first(site, match):
    code, red, yellow = match
    button(yellow, "Resign").click()
    button(yellow, "Keep playing").click()
    click_one([red, yellow])
    button(yellow, "Resign").click()
    button(yellow, "Yes, resign").click()
    red.get_by_text("You win!").wait_for()
    assert [entry["type"] for entry in site.log(code, "player")] == ["roll", "resign"]


def test_each_player_has_their_yard_bottom_left_and_the_controls_in_view(match):
    _, red, yellow = match
    for color, page in (("red", red), ("yellow", yellow)):
        board, pawn = (page.locator(s).bounding_box() for s in ("#board", f"#{color}-3"))
        assert pawn["x"] < board["x"] + board["width"] / 2
        assert pawn["y"] > board["y"] + board["height"] / 2
        controls = page.locator(".controls").bounding_box()
        assert controls["y"] + controls["height"] <= page.viewport_size["height"]


def test_a_push_leaves_open_what_the_viewer_opened(match):
    _, red, yellow = match
    yellow.locator("summary", has_text="Fair dice").click()
    button(red, "Roll").click()
    reach(yellow, 1)
    assert yellow.get_by_text("The secret appears here").is_visible()


def test_a_logout_in_another_tab_turns_the_page_into_a_spectators(match):
    _, red, _ = match
    tab = red.context.new_page()
    tab.goto(red.url.split("matches")[0] + "accounts/")
    button(tab, "Log out").click()
    red.locator(".sign-up").wait_for(state="attached")
    red.get_by_role("link", name="Log in to play").wait_for()


def test_a_waiting_table_is_live_for_host_and_guest(site, new_page):
    host, guest = site.player(), site.player()
    code = host.open_table(seats=3)
    hosts, guests = open_as(new_page(), host, code), new_page()
    guests.goto(hosts.url)
    guests.get_by_role("link", name="Log in").last.click()
    guests.get_by_label("Name").fill(guest.name.upper())
    guests.get_by_label("Password").fill(PASSWORD)
    button(guests, "Log in").click()

    submit(guests, "Join")
    hosts.get_by_text("Waiting for 1 more player").wait_for()
    submit(guests, "Leave")
    hosts.get_by_text("Waiting for 2 more players").wait_for()

    guest.post(f"/matches/{code}/join/")
    open_as(guests, guest, code)
    button(hosts, f"Remove {guest.name}").click()
    guests.get_by_text("You no longer have a seat").wait_for()
    cancel_table(hosts)
    guests.get_by_text("This table was cancelled").wait_for()
    assert not button(guests, "Join").count()


def test_a_clock_counts_down_runs_out_and_one_tap_takes_the_seat_back(site, new_page):
    code, (red, yellow) = site.started_match(clock="standard")
    page = new_page()
    page.clock.install(time=0)  # a phone whose own clock is wrong
    open_as(page, red.visitor, code)
    page.get_by_role("timer").get_by_text("+1:30").wait_for()
    site.age(code, 45)
    page.get_by_role("timer").get_by_text(re.compile(r"0:[2-5]\d")).wait_for()

    # Three turns run out, two of them red's. Yellow's second then waits for its clock.
    for color in ("yellow", "red", "yellow"):
        site.age(code, 105)
        page.locator(f".seat.on-turn.{color}").wait_for(state="attached")
    page.get_by_text("Time ran out").first.wait_for()
    button(page, "Take my seat back").click()
    page.get_by_role("heading", name=f"{yellow.visitor.name}’s turn").wait_for()


def test_a_host_adds_a_guest_and_a_bot_and_plays_for_the_guest(site, new_page):
    host = site.player()
    code = host.open_table(seats=3, preset="quick")
    page = open_as(new_page(), host, code)
    page.get_by_text("Add a bot, guest or friend").click()
    page.get_by_label("Add a guest").fill(host.name)
    page.keyboard.press("Enter")
    page.get_by_text("is already called").wait_for()
    assert page.get_by_label("Add a guest").input_value() == host.name
    page.get_by_label("Add a guest").fill("Mia")
    submit(page, "Add guest")
    page.get_by_text("Waiting for 1 more player").wait_for()
    submit(page, "+ Easy bot")
    while len({entry["color"] for entry in site.log(code, "player")}) < 2:
        click_one([page])
    button(page, "Resign").click()
    button(page, "Resign for Mia").click()
    page.locator(".seat", has_text="Mia").get_by_text("Resigned").wait_for()
