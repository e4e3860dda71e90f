"""Five and six at one table."""

from itertools import combinations, product

from playwright.sync_api import expect

from games.engine import Color
from tests.browser.auditing import audit_of
from tests.browser.pages import button, click_one, connection_is, open_as, open_at, submit, visit
from tests.browser.staging import stage
from tests.browser.test_layout import boxes, overlap

SIZES = [(360, 560), (390, 664), (430, 740), (844, 390), (1024, 768), (1180, 600), (1280, 800)]
CENTER = "shape => [shape.getScreenCTM().e, shape.getScreenCTM().f]"


def test_each_viewer_has_their_yard_at_the_bottom_and_every_seat_in_its_place(site, new_page):
    code, sockets = site.started_match(6)
    page = new_page()
    for color, socket in zip(Color, sockets, strict=True):
        open_as(page, socket.visitor, code)
        yards = {one: page.locator(f"#{one}-3").evaluate(CENTER) for one in Color}
        assert max(yards, key=lambda one: yards[one][1]) == color
        seats = {one: page.locator(f"#seat-{one}").bounding_box() for one in Color}
        middle = page.locator("#board").bounding_box()
        for one, (x, y) in yards.items():
            assert seats[one]["x"] - 10 < x < seats[one]["x"] + seats[one]["width"] + 10
            assert (seats[one]["y"] < middle["y"]) == (y < middle["y"] + middle["height"] / 2)


def test_the_board_the_seats_and_the_buttons_fit_one_screen_and_keys_move(site, new_page):
    code, state, mover = stage(site, lambda state: state.turn == Color.ORANGE, 6, "quick")
    site.query("UPDATE accounts_user SET display_name = 'Wwwwwwwwwwwwwwwwww' || id")
    site.query("UPDATE matches_match SET revision = revision + 1")
    pages = [open_as(new_page(locale=locale), mover, code) for locale in ("ur", "en")]
    for page, (width, height) in product(pages, SIZES):
        page.set_viewport_size({"width": width, "height": height})
        parts = boxes(page, ".seat, .choice")
        assert [pair for pair in combinations(parts, 2) if overlap(*pair)] == [], (width, height)
        for part in page.locator(".seat, .choice, #board").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    assert audit_of(page) == []
    pawn = page.locator(f"#orange-{state.movable[0]}")
    before = pawn.get_attribute("data-progress")
    page.keyboard.press(str(state.movable[0] + 1))
    expect(pawn).not_to_have_attribute("data-progress", before)


def test_a_pawn_in_motion_ends_where_the_turned_board_shows_it(site, new_page):
    code, state, mover = stage(site, lambda state: state.turn == Color.PURPLE, 5, "quick")
    page = open_as(new_page(reduced_motion="no-preference"), mover, code)
    page.keyboard.press(str(state.movable[0] + 1))
    copy = page.locator("#motion i.purple:not(.footprint)").first
    copy.wait_for(state="attached")
    page.evaluate("document.getAnimations().forEach(one => one.cancel())")
    box = copy.bounding_box()
    x, y = page.locator(f"#purple-{state.movable[0]}").evaluate(CENTER)
    assert abs(box["x"] + box["width"] / 2 - x) + abs(box["y"] + box["height"] / 2 - y) < 3


def test_a_table_for_four_grows_and_its_people_pick_colors(site, new_page):
    owner = site.player()
    code = owner.open_table(seats=4, preset="quick")
    host = open_as(new_page(), owner, code)
    for level in ("random", "greedy"):
        owner.post(f"/matches/{code}/bot/", level=level)
    visit(nani := new_page(), site, f"/matches/{code}/")
    connection_is(nani, "open")
    host.get_by_text("Color, seats and details").click()
    button(host, "Add a seat").click()
    button(host, "Purple").click()
    expect(button(host, "Purple")).to_have_attribute("aria-pressed", "true")
    expect(nani.get_by_text("5 players")).to_be_visible()
    owner.post(f"/matches/{code}/bot/", level="expert")

    expect(button(nani, "Purple")).to_be_disabled()
    nani.get_by_label("Your name").fill("Nani")
    submit(nani, "Orange")
    for page, color in ((host, "purple"), (nani, "orange")):
        page.locator(f'.in-play[data-viewer="{color}"] .arms-6').wait_for()
    for _click in range(6):
        click_one([host, nani])


def test_enter_joins_with_no_color_and_the_computer_offers_those_of_its_board(site, new_page):
    visit(page := new_page(), site, f"/matches/{site.player().open_table()}/")
    page.get_by_label("Your name").fill("Nani")
    page.keyboard.press("Enter")
    page.locator(".in-play").wait_for()
    assert not site.query("SELECT * FROM matches_seat ORDER BY id")[-1]["chosen_color"]

    page = open_at(new_page(), site.player(), "/tables/computer/")
    page.get_by_label("6 players").check()
    page.get_by_text("Any color").click()
    page.locator(".swatches .token.orange").click()
    expect(page.get_by_text("Try Quick or Relaxed.")).to_be_visible()
    page.get_by_role("button", name="Play Quick").click()
    page.locator('[data-viewer="orange"] .arms-6').wait_for()
