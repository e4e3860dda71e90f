"""A press never acts on a control that has just appeared under it."""

import pytest
from playwright.sync_api import expect

from games.engine import Effect, Move, apply
from tests.browser.pages import button, open_as, reach, seq_on
from tests.browser.staging import can, move, pawn_that, stage

# However slow the machine, the second press then comes at once.
TIME_STANDS_STILL = "performance.now = () => 1"


def before_a_roll_with_choices(state):
    """Moving the first pawn earns a roll, and whatever that shows, there is then a choice."""
    after = apply(state, Move(state.turn, state.movable[0])).state
    free = {at for at in after.pawns_of(state.turn) if 0 <= at < 45}
    return state.die == 6 and state.sixes == 1 and len(free) == 4


@pytest.fixture
def rolling(site, new_page):
    code, state, player = stage(site, before_a_roll_with_choices, seats=2, preset="relaxed")
    page = open_as(new_page(360, 560, has_touch=True), player, code)
    move(page, state.movable[0])
    page.evaluate(TIME_STANDS_STILL)
    return code, page


def tap(page, box):
    """Beside its middle, where two moves' buttons may meet."""
    page.touchscreen.tap(box["x"] + 0.4 * box["width"], box["y"] + box["height"] / 2)


def acted_after(site, code, page, seq):
    """Resigning comes after all else that the page has sent."""
    page.evaluate("document.querySelector('#leaving .danger').click()")
    button(page, "Rematch").wait_for()
    return [entry["type"] for entry in site.log(code)[seq:]]


def test_a_second_tap_does_not_choose_the_move_that_took_the_place_of_roll(site, rolling):
    code, page = rolling
    seq, box = seq_on(page), button(page, "Roll").bounding_box()
    for _ in range(2):
        tap(page, box)
        reach(page, seq + 1)
    assert acted_after(site, code, page, seq) == ["roll", "resign"]


@pytest.mark.parametrize("round_trip", [1800, 5000])
def test_nor_does_a_tap_just_after_a_slow_answer_though_a_later_one_counts(rolling, round_trip):
    _code, page = rolling
    seq, box = seq_on(page), button(page, "Roll").bounding_box()
    page.evaluate(f"""sent = [];
        addEventListener("live:sent", ({{ detail: {{ action }} }}) => {{
            if (action === "roll") performance.now = () => {round_trip};
            if (action === "roll" || action === "move") sent.push(action);
        }})""")

    def tap_at(ms):
        """By mouse, since the browser would count taps that are really this close as one."""
        page.evaluate(f"performance.now = () => {ms}")
        page.mouse.click(box["x"] + 0.4 * box["width"], box["y"] + box["height"] / 2)
        reach(page, seq + 1)
        return page.evaluate("sent")

    tap_at(1)
    assert tap_at(round_trip + 500) == ["roll"]
    assert tap_at(round_trip + 800) == ["roll", "move"]


def test_enter_twice_on_roll_moves_no_pawn(site, rolling):
    code, page = rolling
    seq = seq_on(page)
    button(page, "Roll").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        reach(page, seq + 1)
    assert acted_after(site, code, page, seq) == ["roll", "resign"]


def test_enter_held_on_a_move_does_not_roll(site, new_page):
    code, state, player = stage(site, can(Effect.CAPTURE))
    page = open_as(new_page(), player, code)
    seq = seq_on(page)
    page.get_by_role("button", name=f"Move pawn {pawn_that(Effect.CAPTURE, state) + 1}").focus()
    page.keyboard.down("Enter")
    expect(button(page, "Roll")).to_be_enabled()
    page.keyboard.down("Enter")
    page.evaluate("document.querySelector('#leaving .danger').click()")
    page.get_by_text("You have resigned").wait_for()
    assert [entry["type"] for entry in site.log(code)[seq:]] == ["move", "resign"]


def test_space_rolls_after_backing_out_of_resign(rolling):
    _code, page = rolling
    seq = seq_on(page)
    button(page, "Resign").click()
    button(page, "Keep playing").click()
    expect(button(page, "Roll")).to_be_focused()
    page.keyboard.press("Space")
    reach(page, seq + 1)


def test_a_shared_device_knows_a_guest_from_another_tab_and_takes_no_double_tap(site, new_page):
    host = site.player()
    code = host.open_table()
    page = open_as(new_page(has_touch=True), host, code)
    host.post(f"/matches/{code}/guest/", name="Mia")
    box = button(page, "Roll").bounding_box()
    page.evaluate(TIME_STANDS_STILL)
    for _ in range(2):
        tap(page, box)
        reach(page, 1)
        button(page, "Roll").wait_for()
    button(page, "Resign").click()
    button(page, "Resign for Mia").click()
    button(page, "Rematch").wait_for()
    assert [entry["type"] for entry in site.log(code, "player")] == ["roll", "resign"]
