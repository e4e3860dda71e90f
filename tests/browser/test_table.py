import pytest

from tests.browser.pages import button, click_one, open_as, reach
from tests.site import PASSWORD


@pytest.fixture
def match(site, new_page):
    """A code, and the pages of red and yellow. Under Quick rules the first roll can be played."""
    code, sockets = site.started_match(preset="quick")
    return code, *(open_as(new_page(), socket.visitor, code) for socket in sockets)


def test_a_pawn_moves_when_it_is_tapped(site, match):
    code, red, yellow = match
    button(red, "Roll").click()
    red.locator("#red-1.movable").click()
    reach(yellow, 2)
    assert site.log(code)[1]["pawn"] == 1


def test_a_double_click_on_roll_does_not_also_move(site, match):
    code, red, yellow = match
    # The second click comes with the move buttons already in place.
    red.evaluate("""() => addEventListener("htmx:wsAfterMessage", () =>
        document.querySelector(".choice")?.dispatchEvent(new MouseEvent("click", {
            bubbles: true, cancelable: true, detail: 2 })))""")
    red.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 1 })")
    button(red, "Roll").click()
    reach(red, 1)
    button(red, "Resign").click()
    button(red, "Yes, resign").click()
    yellow.get_by_text("You win!").wait_for()
    assert [entry["type"] for entry in site.log(code)] == ["roll", "resign"]


def test_focus_stays_on_the_controls_across_pushes(site, match):
    code, red, _ = match
    button(red, "Roll").press("Enter")
    reach(red, 1)
    red.keyboard.press("Enter")
    reach(red, 2)
    assert site.log(code)[1]["pawn"] == 0


def test_resigning_asks_first(site, match):
    code, red, yellow = match
    button(yellow, "Resign").click()
    button(yellow, "Keep playing").click()
    click_one([red, yellow], 0)
    reach(yellow, 1)
    button(yellow, "Resign").click()
    button(yellow, "Yes, resign").click()
    red.get_by_text("You win!").wait_for()
    assert [entry["type"] for entry in site.log(code)] == ["roll", "resign"]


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
    yellow.get_by_text("Fair dice").click()
    button(red, "Roll").click()
    reach(yellow, 1)
    assert yellow.get_by_text("The secret appears here").is_visible()


def test_a_logout_in_another_tab_turns_the_page_into_a_spectators(match):
    _, red, _ = match
    tab = red.context.new_page()
    tab.goto(red.url.split("matches")[0] + "accounts/")
    button(tab, "Log out").click()
    red.get_by_role("link", name="Log in", exact=True).wait_for()
    red.get_by_role("link", name="Log in to play").wait_for()


def test_a_waiting_table_is_live_for_host_and_guest(site, new_page):
    host, guest = site.player(), site.player()
    code = host.open_table(seats=3)
    hosts, guests = open_as(new_page(), host, code), new_page()
    guests.goto(hosts.url)
    guests.get_by_role("link", name="Sign up to play").click()
    guests.get_by_role("link", name="Log in").click()
    guests.get_by_label("Name").fill(guest.name.upper())
    guests.get_by_label("Password").fill(PASSWORD)
    button(guests, "Log in").click()

    button(guests, "Join").click()
    hosts.get_by_text("Waiting for 1 more player").wait_for()
    button(guests, "Leave").click()
    hosts.get_by_text("Waiting for 2 more players").wait_for()

    guest.post(f"/matches/{code}/join/")
    open_as(guests, guest, code)
    button(hosts, f"Remove {guest.name}").click()
    guests.get_by_text("You no longer have a seat").wait_for()
    button(hosts, "Cancel table").click()
    guests.get_by_text("This table was cancelled").wait_for()
    assert not button(guests, "Join").count()
