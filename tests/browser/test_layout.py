import math
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops, ImageOps

from games.engine import PRESETS, Effect
from games.web.board.geometry import CROSS
from tests.browser.network import Network
from tests.browser.pages import (
    LAN_NAME,
    button,
    connection_is,
    log_in_as,
    open_as,
    reach,
    seq_on,
    sign_up,
    visit,
)
from tests.browser.staging import can, choices, move, pawn_that, stage
from tests.site import Site, wait_until
from tests.visitors import Visitor

SIZES = [(390, 780), (390, 664), (360, 560), (750, 340), (568, 320), (768, 1024), (1280, 800)]
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON()).filter(box => box.width)"


@pytest.fixture(scope="module")
def four_moves(site):
    return stage(site, lambda state: len(choices(state)) == 4, clock="standard")


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) >= 1


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_board_seats_and_four_moves_fit_without_scrolling(four_moves, new_page, width, height):
    code, _, player = four_moves
    page = open_as(new_page(width, height), player, code)
    controls = boxes(page, ".choice, #ask-leave, #mute, #menu > summary")
    assert len(controls) == 7
    for box in controls + boxes(page, "#board, .seat, #panel"):
        assert 0 <= box["left"] < box["right"] <= width
        assert 0 <= box["top"] < box["bottom"] <= height
    assert min(min(box["width"], box["height"]) for box in controls) >= 44
    assert boxes(page, "#board")[0]["width"] >= 0.78 * min(width, height)
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_headers_tools_stay_apart(four_moves, new_page):
    code, _, player = four_moves
    page = open_as(new_page(), player, code)
    for width, height in [*SIZES, (320, 560), (540, 320), (700, 800), (900, 600)]:
        page.set_viewport_size({"width": width, "height": height})
        tools = boxes(page, ".brand, #ask-leave, #mute, #menu > summary")
        for one, after in pairwise(tools):
            assert one["right"] <= after["left"] + 0.1, width
        assert tools[-1]["right"] <= width


@pytest.mark.parametrize("other_matches", [0, 1])
def test_the_teams_score_covers_no_tool(site, new_page, other_matches):
    code, _, player = stage(site, lambda state: True, teams="on")
    for _ in range(other_matches):
        other = player.open_table()
        player.post(f"/matches/{other}/guest/", name="Mia")
    page = open_as(new_page(), player, code)
    for width in (360, 390, 599):
        page.set_viewport_size({"width": width, "height": 780})
        parts = boxes(page, ".tally, .turns, #ask-leave, #mute, .menu > summary")
        assert len(parts) == 5 + other_matches
        for one, after in pairwise(sorted(parts, key=lambda box: box["left"])):
            assert one["right"] <= after["left"] + 0.1, width


def test_the_controls_stay_where_they_are_from_one_push_to_the_next(site, new_page):
    host = site.player()
    code = host.open_table(seats=4, preset="custom", pawns_out=2, pawns_to_win=4)
    for _ in range(3):
        host.post(f"/matches/{code}/bot/", level="greedy")
    page = open_as(new_page(360, 560), host, code)
    page.evaluate("""() => {
        window.places = new Set();
        addEventListener("table:changed", () => places.add(JSON.stringify(
            ["board", "controls", "ask-leave"].map(id => {
                const { x, y, width, height } = document.getElementById(id).getBoundingClientRect();
                return [x, Math.round(y + scrollY), width, Math.round(height)];
            }))));
    }""")
    for _ in range(8):
        page.locator("#roll, .choice").first.wait_for()
        seq = seq_on(page)
        page.locator("#roll, .choice").first.click()
        reach(page, seq + 1)
    assert page.evaluate("places.size") == 1


def test_a_tap_near_a_pawn_or_on_its_landing_square_moves_it(site, new_page):
    for target, offset in ((".movable", 16), (".landing.lands", 0)):
        code, _, player = stage(site, lambda state: set(choices(state)) == {5, 30})
        page = open_as(new_page(has_touch=True), player, code)
        seq, aim = seq_on(page), page.locator(target).first
        pawn, box = int(aim.get_attribute("data-pawn")), aim.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2 + offset, box["y"] + box["height"] / 2)
        reach(page, seq + 1)
        assert site.log(code)[seq]["pawn"] == pawn


def test_a_tap_on_a_stuck_pawn_does_not_move_its_neighbor(site, new_page):
    def stuck_behind(state):
        own = state.pawns_of(state.turn)
        stuck = (pawn for pawn in range(4) if pawn not in state.movable and 0 <= own[pawn] < 56)
        return next(
            (f"{state.turn}-{pawn}" for pawn in stuck if own[pawn] + 1 in choices(state)), None
        )

    code, state, player = stage(site, stuck_behind)
    page = open_as(new_page(360, 560, has_touch=True), player, code)
    page.locator(f"#{stuck_behind(state)}").tap(force=True)
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    page.get_by_text("You have resigned").wait_for()
    assert [entry["type"] for entry in site.log(code)[-2:]] == ["roll", "resign"]


def test_the_longest_name_leaves_the_headers_links_apart(site, new_page):
    page = new_page(360, 560)
    page.goto(f"{site.url}/accounts/signup/")
    sign_up(page, "W" * 20)
    page.get_by_text("Ready to roll").wait_for()
    links = page.locator(".site-header :is(.brand, nav a)")
    assert links.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")


def test_a_sites_own_name_is_whole_in_the_header(tmp_path, new_page):
    name = "Rao Family Ludo Club"
    naming = f"from accounts.models import SiteSettings as S; S(pk=1, name={name!r}).save()"
    is_whole = """name => name.scrollWidth <= name.clientWidth
        && name.getBoundingClientRect().bottom <= name.parentNode.getBoundingClientRect().bottom"""
    with Site(tmp_path) as site:
        site.manage("shell", "--command", naming)
        visitor, member = new_page(), new_page()
        log_in_as(member, site.player())
        for page in (visitor, member):
            visit(page, site, "/rules/")
            for width in (360, 375, 390, 430, 768, 1280):
                page.set_viewport_size({"width": width, "height": 664})
                assert page.locator(".brand").get_by_text(name).evaluate(is_whole), width


def weigh_the_way_to_a_roll(site, page, name):
    """The bytes until Roll can be tapped, or None if the bot began: dice decide its bytes."""
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    with Network(site.port) as network:
        root = f"http://{LAN_NAME}:{network.port}"
        page.goto(f"{root}/accounts/signup/")
        sign_up(page, name)
        page.wait_for_url(f"{root}/")  # or a script that is left half loaded is fetched again
        page.get_by_role("link", name="Play the computer").click()
        page.get_by_role("button", name="Play Official").click()
        button(page, "Roll").wait_for()
        connection_is(page, "open")
        weight = None if seq_on(page) else sum(network.sizes)
        button(page, "Roll").click()
        wait_until(lambda: site.log(page.url.split("/")[-2], "player"))
    assert all(url.startswith(root) for url in asked)
    page.close()
    return weight


def test_from_sign_up_to_the_first_roll_takes_under_100_kb_and_asks_no_other_site(
    tmp_path, new_page
):
    with Site(tmp_path) as site:  # or home would list whoever other tests have left online
        tries = (weigh_the_way_to_a_roll(site, new_page(), f"Featherweight{n}") for n in range(25))
        weight = next(filter(None, tries))
    print(f"{weight} bytes both ways")
    assert weight < 100_000


def test_double_size_text_keeps_a_desks_moves_clear_of_the_seats(four_moves, new_page):
    code, _, player = four_moves
    page = open_as(new_page(1280, 800), player, code)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    parts = boxes(page, ".seat, .status h1, #die, .choice, #board")
    assert not any(overlap(one, other) for one, other in combinations(parts, 2))


def test_join_and_rematch_are_in_sight_on_a_small_phone(site, new_page):
    host, visitor = Visitor(site).sign_up("Q" * 20), site.player()
    page = open_as(new_page(360, 560), visitor, host.open_table(seats=4))
    assert boxes(page, "#join")[0]["bottom"] <= 560
    code, state, player = stage(site, can(Effect.ENDED), preset="quick")
    move(open_as(page, player, code), pawn_that(Effect.ENDED, state))
    assert boxes(page, "#rematch")[0]["bottom"] <= 560


def test_nothing_overflows_with_double_size_text_and_the_longest_name(site, new_page):
    host, other = Visitor(site).sign_up("M" * 20), site.player()
    waiting, live, ended = (
        host.open_table(seats=seats, clock="standard") for seats in ("2v2", 2, 2)
    )
    for code in (waiting, live, ended):
        other.post(f"/matches/{code}/join/")
    other.post(f"/matches/{ended}/act/", action="resign")
    paths = ["", "tables/new/", "tables/computer/", "matches/", "rankings/", "rules/", "dice/"]
    paths += ["accounts/", f"players/{host.name}/", "tournaments/", "tournaments/new/", "pairing/"]
    paths += [f"matches/{code}/" for code in (waiting, live, ended, f"{ended}/review")]
    page, wide = new_page(360, 560), []
    log_in_as(page, host)
    for path in paths:
        visit(page, site, f"/{path}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        wide += [path] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert wide == []


@pytest.mark.parametrize("preferred", ["dark", "light"])
def test_a_browsers_forced_dark_mode_changes_no_color_that_matters(site, new_page, preferred):
    """A page can refuse it only where the dark theme is preferred, so both cases are tried."""
    code, _, player = stage(site, lambda state: len(choices(state)) == 4)
    page = open_as(new_page(color_scheme=preferred), player, code)
    page.get_by_label("Menu").click()
    page.get_by_label("Theme").select_option("Light")
    page.keyboard.press("Escape")

    def pictures():
        board, die = (
            Image.open(BytesIO(page.locator(one).screenshot())) for one in (".ground", "#die")
        )
        return ImageOps.crop(board, board.width * 13 // 628), die  # the wooden rim, in its units

    before = pictures()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for was, now in zip(before, pictures(), strict=True):
        changes = ImageChops.difference(was, now).convert("L").histogram()
        assert sum(changes[40:]) < 0.002 * sum(changes)


@pytest.mark.parametrize("preset", ["official", "relaxed"])
def test_a_star_is_seen_on_just_the_squares_that_are_safe(site, new_page, preset):
    code, sockets = site.started_match(4, preset=preset)
    page = open_as(new_page(1280, 800), sockets[3].visitor, code)  # blue's board is not turned
    ground = Image.open(BytesIO(page.locator(".ground").screenshot())).convert("RGB")

    def color_at(x, y):
        return ground.getpixel([round((314 + at) / 628 * ground.width) for at in (x, y)])

    def has_star(x, y):  # an arrow leaves a part of the middle bare
        bare = color_at(x - 12, y - 12)
        middle = [color_at(x + dx, y + dy) for dx, dy in ((4, 0), (-4, 0), (0, 4), (0, -4))]
        return all(math.dist(color, bare) > 80 for color in middle)

    stars = {square for square, point in enumerate(CROSS.main_path) if has_star(point.x, point.y)}
    assert stars == PRESETS[preset].stars
