"""The table and its result, on one page that is resized through the screens that phones have."""

from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.auditing import clipped_text
from tests.browser.pages import button, log_in_as, open_as, submit, visit
from tests.browser.staging import choices, stage
from tests.browser.test_layout import boxes, overlap
from tests.site import Site
from tests.visitors import Visitor, play_one

WIDTHS = (320, 360, 375, 390, 412, 430)
HEIGHTS = (560, 640, 664, 739, 740, 780, 830, 930)  # between the browser's bars
UPRIGHT = [*product(WIDTHS, HEIGHTS), (428, 746), (384, 740), (600, 800), (768, 1024)]
ON_THEIR_SIDES = [(568, 320), (667, 331), (750, 340), (844, 390), (932, 430)]
MISPLACED = Path(__file__).with_name("misplaced.js").read_text(encoding="utf-8")

NEEDED = "#board, .seat, .choice, #roll, #why, .tip button, .end .tool, .menu > summary"
WORDS = {"en": "Blockade", "ur": "پچھلی"}
# The longest that go with a choice. A tip waits while there is a reason.
NOTES = """note => {
    document.getElementById("why").textContent = note === "reason"
        ? "Pawn 1 is blocked by a pair. Pawn 2 needs the exact roll." : "";
    document.querySelector(".tip").hidden = note !== "tip";
    document.body.classList.toggle("has-tip", note === "tip");
}"""


def misplaced(page, selector, sizes, notes=(None,)):
    assert boxes(page, selector)
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for note in notes:
            if note:
                page.evaluate(NOTES, note)
            for fault in page.evaluate(MISPLACED, selector):
                found.setdefault(fault, []).append((width, height, note))
    return found


def choosing(site, page, moves, language):
    """Each move gets a long word, whatever the dice have given."""
    code, _, player = stage(site, lambda state: len(choices(state)) == moves, clock="no_rush")
    rename = "(all, word) => all.forEach(one => one.textContent = word)"
    open_as(page, player, code).locator(".choice span").evaluate_all(rename, WORDS[language])
    return player


@pytest.mark.parametrize(("language", "moves"), [("en", 4), ("en", 2), ("ur", 3)])
def test_every_move_is_whole_and_in_sight_under_any_note(site, new_page, language, moves):
    choosing(site, page := new_page(locale=language), moves, language)
    assert misplaced(page, NEEDED, UPRIGHT + ON_THEIR_SIDES, ("none", "reason", "tip")) == {}


def test_a_bots_name_is_not_cut(site, new_page):
    host = Visitor(site).sign_up("Asha")
    code = host.open_table(seats=4, clock="standard")
    for _ in range(3):
        host.post(f"/matches/{code}/bot/", level="greedy")
    page = open_as(new_page(), host, code)
    page.locator("#roll, .choice").first.wait_for()
    expect(page.locator(".stage")).to_contain_text("Medium bot 3")
    sizes = [size for size in UPRIGHT if size[0] >= 360]
    assert misplaced(page, f".seat > b span, {NEEDED}", sizes) == {}


@pytest.mark.parametrize("language", ["en", "ur"])
def test_a_challenge_covers_no_control_and_can_be_declined(site, new_page, language):
    player = choosing(site, page := new_page(360, 560, locale=language), 2, language)
    before = boxes(page, "#board, #controls")
    site.player().open_table(opponent=player.name)
    page.locator(".call").wait_for()
    assert boxes(page, "#board, #controls") == before
    assert boxes(page, ".call")[0]["bottom"] <= before[1]["top"] + 8  # the board's rim
    assert clipped_text(page) == []
    sizes = [*UPRIGHT[::3], *ON_THEIR_SIDES, (900, 600), (1280, 800)]
    assert misplaced(page, f".call, .call button, {NEEDED}", sizes) == {}
    page.locator(".call .quiet").click()
    expect(page.locator(".call")).to_have_count(0)


def test_a_result_is_short_and_its_next_step_stays_in_sight(site, new_page):
    code, (*losers, winner) = site.started_match(4)
    page = open_as(new_page(), winner.visitor, code)
    for loser in losers:
        loser.send(action="resign")
    page.get_by_role("link", name="See my moves").wait_for()
    assert page.evaluate("document.documentElement.scrollHeight") < 1.6 * 664
    assert misplaced(page, ".triumph h1, #rematch", UPRIGHT) == {}
    assert misplaced(page, ".sheet > .again a, #more summary", [(390, 664), (430, 740)]) == {}


@pytest.mark.parametrize("language", ["en", "ur"])
def test_six_places_are_in_sight_and_a_refusal_spares_the_headline(site, new_page, language):
    code, (*losers, winner) = site.started_match(6)
    page = open_as(new_page(locale=language), winner.visitor, code)
    for loser in losers:
        loser.send(action="resign")
    page.locator("#rematch").wait_for()
    for _ in ("as it is pushed", "as it is reopened"):
        for width, height in [(390, 664), (412, 785), (1280, 800)]:
            page.set_viewport_size({"width": width, "height": height})
            [rematch] = boxes(page, "#rematch")
            assert boxes(page, ".places li")[5]["bottom"] <= rematch["top"], width
        page.set_viewport_size({"width": 390, "height": 664})
        page.locator("#more summary").evaluate("one => { one.click(); scrollTo(0, 0) }")
        assert boxes(page, "#more")[0]["top"] > boxes(page, ".places")[0]["bottom"]
        page.locator("#notice").evaluate("one => one.textContent = 'That cannot be done now.'")
        assert boxes(page, "#notice")[0]["top"] > boxes(page, ".triumph")[0]["bottom"]
        page.reload()


def test_a_reopened_result_leaves_the_replay_to_watch_again(site, new_page):
    code, (loser, winner) = site.started_match()
    winner.visitor.post(f"/matches/{code}/act/", action="resign")
    page = open_as(new_page(), loser.visitor, code)
    expect(page.locator("#rematch")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") < 1.6 * 664
    page.get_by_text("More", exact=True).click()
    expect(page.get_by_text("Official rules", exact=True)).to_be_visible()
    page.get_by_role("link", name="Watch again").click()
    expect(page.locator("#play")).to_be_in_viewport()


def test_a_host_sees_every_way_to_fill_or_start_without_scrolling(site, new_page):
    code = (host := site.player()).open_table(seats=4)
    site.player().post(f"/matches/{code}/join/")
    page = open_as(new_page(), host, code)
    assert misplaced(page, "#copy, #fill summary, #start", [(390, 664), (430, 740)]) == {}
    assert page.evaluate("document.documentElement.scrollHeight") < 1.6 * 664


def test_the_menu_at_a_table_begins_with_the_games_settings(site, new_page):
    code, (player, _) = site.started_match()
    page = open_as(new_page(), player.visitor, code)
    page.get_by_label("Menu").click()
    expect(page.locator("#menu").get_by_role("link")).to_have_text(["Options for this match"])
    assert misplaced(page, "#menu :is(#shortcuts, #theme, summary)", [(360, 560)]) == {}
    page.get_by_role("link", name="Options").click()
    expect(page.get_by_role("switch", name="Auto-roll")).to_be_in_viewport()
    expect(page.locator("#theme")).to_be_hidden()


def test_a_nudge_and_its_news_cover_no_pawn_seat_or_button(site, new_page):
    code, sockets = site.started_match(clock="no_rush")
    idle, waiting = (open_as(new_page(), one.visitor, code) for one in sockets)
    idle.locator("#roll").wait_for()
    site.age(code, 61)
    waiting.locator("#stand-in-for-idle").wait_for()
    waiting.locator("#nudge").click()
    for page, aside in ((idle, "#happening"), (waiting, ".idle button")):
        page.locator(aside).first.wait_for()
        for width, height in [*UPRIGHT[::5], *ON_THEIR_SIDES, (900, 600), (1280, 800)]:
            page.set_viewport_size({"width": width, "height": height})
            pairs = product(boxes(page, aside), boxes(page, "#board, .seat, #roll, .round"))
            assert not any(overlap(*pair) for pair in pairs), (aside, width, height)


def test_a_name_is_whole_beside_its_handle(site, new_page):
    host = Visitor(site).sign_up("MissKhan")
    site.query("UPDATE accounts_user SET display_name = 'Miss Khan' WHERE username = 'MissKhan'")
    code = host.open_table(seats=4, visibility="public")
    page, sizes = open_as(new_page(), site.player(), code), UPRIGHT[8::3]
    assert misplaced(page, ".around b a", [(360, 640), (390, 664)]) == {}
    for _ in range(3):
        site.player().post(f"/matches/{code}/join/")
    expect(page.locator(".stage .handle")).to_have_text("@MissKhan")
    assert misplaced(page, ".handled > *", sizes) == {}


def called(site, name):
    player = site.player()
    site.query("UPDATE accounts_user SET display_name = ? WHERE username = ?", name, player.name)
    return player


@pytest.mark.parametrize("language", ["en", "ur"])
def test_a_long_name_breaks_no_word_and_leaves_the_link_in_sight(site, new_page, language):
    host = called(site, "Muhammad Abdurrahman")
    for seats in (4, 6):
        page = open_as(new_page(locale=language), host, host.open_table(seats=seats))
        assert misplaced(page, "#copy, .mine b > *", [(390, 664)]) == {}
        assert boxes(page, ".mine b")[0]["height"] < 30  # two lines


@pytest.mark.parametrize("language", ["en", "ur"])
def test_a_long_name_gives_way_in_the_turn_line_and_not_on_a_free_row(site, new_page, language):
    players = [called(site, f"Muhammad Abdurrahman {last}") for last in ("Ali", "Khan")]
    code = players[0].open_table(clock="no_rush")
    players[1].post(f"/matches/{code}/join/")
    [waiting] = [one for one in players if not one.watch(code).board.action]
    page = open_as(new_page(locale=language), waiting, code)
    assert misplaced(page, ".seat > b span", [(390, 664)]) == {}
    assert misplaced(page, ".status h1, .seat", [*UPRIGHT[::3], *ON_THEIR_SIDES]) == {}
    expect(page.locator(".status h1")).to_contain_text("Muhammad Abdurrahman")


def test_an_invitation_says_whose_account_joins_and_lets_another_take_the_phone(site, new_page):
    page, first = new_page(), site.player().open_table()
    visit(page, site, f"/matches/{first}/")
    page.get_by_label("Your name").fill("Grandmother Zubaida Begum")
    submit(page, "Join")
    code = site.player().open_table(seats=6)
    visit(page, site, f"/matches/{code}/")
    expect(button(page, "Join")).to_have_accessible_description("Grandmother Zubaida Begum")
    assert misplaced(page, "#join, .who-joins, .who-joins button", UPRIGHT[::3]) == {}
    submit(page, "Not you?")
    page.get_by_label("Your name").fill("Mia")
    submit(page, "Join")
    expect(page.locator(".around .mine")).to_contain_text("Mia")
    expect(button(page, "Not you?")).to_be_hidden()
    visit(page, site, "/accounts/")
    expect(button(page, "Play as Grandmother Zubaida Begum")).to_be_visible()


def test_a_player_is_told_of_each_site_notice_once_and_clear_of_the_board(tmp_path, new_page):
    notice = "The site is down for an hour from eight tonight. " * 4
    posting = f"from accounts.models import SiteSettings as S; S(pk=1, notice={notice!r}).save()"
    with Site(tmp_path) as site:
        site.manage("shell", "--command", posting)
        code, (player, _) = site.started_match(clock="no_rush")
        page = open_as(new_page(), player.visitor, code)
        banner = page.locator("#new-notice")
        expect(banner).to_be_in_viewport(ratio=1)
        assert boxes(page, "#new-notice")[0]["bottom"] <= boxes(page, "#board")[0]["top"] + 8
        assert misplaced(page, f"#new-notice button, {NEEDED}", [(360, 560), (390, 664)]) == {}
        banner.get_by_role("link").click()
        expect(page.locator("#site-notice")).to_be_in_viewport(ratio=1)
        page.reload()
        expect(banner).to_be_hidden()
        page.evaluate("deviceStorage.set('notice read', 'An older notice')")
        page.reload()
        expect(banner).to_be_visible()


def test_a_host_who_is_asked_can_keep_the_table(site, new_page):
    page = open_as(new_page(), host := site.player(), host.open_table())
    page.get_by_text("Cancel table").click()
    page.get_by_role("link", name="No, keep it").click()
    expect(button(page, "Yes, cancel it")).to_be_hidden()
    expect(page.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()


def test_a_nudge_says_whose_turn_it_is_on_a_shared_phone(site, new_page):
    host, other = site.player(), site.player()
    code = host.open_table(seats=3, clock="no_rush")
    host.post(f"/matches/{code}/guest/", name="Grandmother Zubaida")
    other.post(f"/matches/{code}/join/")
    sockets = [one.watch(code) for one in (host, other)]
    while not sockets[0].board.action:
        play_one(sockets)
    shared, waiting = (open_as(new_page(320, 560), one, code) for one in (host, other))
    name = shared.locator(".seat.on-turn b").inner_text()
    site.age(code, 61)
    waiting.locator("#nudge").click()
    expect(shared.locator("#happening")).to_contain_text(f"{name}’s turn")
    assert boxes(shared, "#happening")[0]["height"] == boxes(shared, "#status")[0]["height"]
    assert clipped_text(shared) == []


def test_a_message_stays_in_its_writers_sight_and_off_the_readers_tools(site, new_page):
    code, sockets = site.started_match(clock="no_rush")
    writer, reader = (open_as(new_page(has_touch=True), one.visitor, code) for one in sockets)
    writer.locator("#to-chat").click()
    for count in (1, 2, 3):
        writer.get_by_label("Your message").fill(f"Dinner is at {count}, so hurry up. " * 3)
        writer.keyboard.press("Enter")
        expect(writer.locator(".said li")).to_have_count(count)
        expect(writer.get_by_label("Your message")).to_be_empty()
        expect(writer.locator(".said")).to_be_in_viewport(ratio=1)
    expect(reader.locator("#bubble")).to_contain_text("Dinner is at 3")
    reader.locator("#bubble").evaluate("one => one.replaceWith(one.cloneNode(true))")  # to stay
    reader.locator("#bubble").evaluate("one => one.hidden = false")
    for width, height in [*UPRIGHT[::5], *ON_THEIR_SIDES, (900, 600), (1280, 800)]:
        reader.set_viewport_size({"width": width, "height": height})
        [bubble], spared = boxes(reader, "#bubble"), boxes(reader, ".end .tool, .pawn, #roll")
        assert not any(overlap(bubble, one) for one in spared), (width, height)


@pytest.mark.parametrize(("stakes", "tool"), [("casual", "Leave"), ("rated", "Resign")])
def test_a_player_without_scripts_can_think_better_of_it_or_resign(site, new_page, stakes, tool):
    code, (player, _) = site.started_match(clock="no_rush", stakes=stakes)
    log_in_as(page := new_page(java_script_enabled=False), player.visitor)
    visit(page, site, f"/matches/{code}/")
    ask = button(page.get_by_role("banner"), tool)
    ask.click()
    button(page, "Keep playing").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    ask.click()
    submit(page, "Yes, resign")
    assert site.log(code)[-1]["type"] == "resign"
