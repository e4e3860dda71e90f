"""A rule's tip hides nothing that a player needs."""

import pytest

from games.engine import Effect
from tests.browser.auditing import audit_of
from tests.browser.pages import open_as
from tests.browser.staging import can, choices, move, pawn_that, stage
from tests.browser.test_layout import SIZES, boxes, overlap

NEEDED = "#board, .seat, .status, #countdown:not(.unseen), #controls > *, .dock-tools .round"
SHOW_A_TIP = """document.querySelector(".tip").hidden = false;
    document.body.classList.add("has-tip")"""


def assert_covers_nothing(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        [tip] = boxes(page, ".tip")
        assert [box for box in boxes(page, NEEDED) if overlap(tip, box)] == [], (width, height)


@pytest.fixture
def after_a_blockade(site, new_page):
    code, state, player = stage(site, lambda state: state.die == 6 and can(Effect.BLOCKADE)(state))
    page = open_as(new_page(360, 560), player, code)
    move(page, pawn_that(Effect.BLOCKADE, state))
    return page


def test_a_tip_covers_neither_whose_turn_it_is_nor_a_seat_or_a_control(after_a_blockade):
    assert audit_of(after_a_blockade) == []
    assert_covers_nothing(after_a_blockade)


def test_a_tip_covers_neither_the_die_nor_a_move(site, new_page):
    code, _, player = stage(site, lambda state: len(choices(state)) == 4)
    page = open_as(new_page(), player, code)
    page.evaluate(SHOW_A_TIP)
    assert_covers_nothing(page)


def test_a_tip_does_not_cover_the_countdown_to_a_forfeit(site, new_page):
    code, (_, yellow) = site.started_match(stakes="rated", clock="standard")
    site.query("UPDATE matches_seat SET away_since = datetime('now') WHERE color = 'yellow'")
    site.age(code, 0)
    page = open_as(new_page(), yellow.visitor, code)
    page.locator("#countdown:not(.unseen)").wait_for()
    page.evaluate(SHOW_A_TIP)
    assert_covers_nothing(page)


def test_a_tip_waits_while_its_line_says_why_a_pawn_cannot_move(after_a_blockade):
    def is_shown_beside(reason):
        say = """reason => {
            document.getElementById("why").textContent = reason;
            const state = { ...document.getElementById("table").dataset, pawns: new Map() };
            dispatchEvent(new CustomEvent("table:changed", { detail: { before: state, after: state } }));
            return Boolean(document.querySelector(".tip:not([hidden])"));
        }"""  # noqa: E501
        return after_a_blockade.evaluate(say, reason)

    assert [is_shown_beside(reason) for reason in ("Pawn 2 is blocked.", "")] == [False, True]
