"""Animation, sound, tips and the other ways in which a table tells what is going on."""

import pytest

from games.engine import Effect, Move, apply
from tests.browser.pages import button, connection_is, open_as, pawns_on, reach, seq_on
from tests.browser.staging import can, choices, move, pawn_that, stage, stage_at
from tests.site import wait_until
from tests.visitors import pawns_in, play_one

SPIES = """
window.animated = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
    const name = this.id || (this.parentNode.id === 'motion' ? this : this.parentNode).className;
    animated.push([name, (frames.transform ?? []).length]);
    return animate.call(this, frames, timing);
};
window.notes = 0;
AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
window.buzzes = 0;
navigator.vibrate = () => buzzes++;
"""
PAUSE_AT_ONCE = (
    "addEventListener('table:changed', () => document.getAnimations().forEach(a => a.pause()))"
)


@pytest.fixture
def spied(new_page):
    def spied(player, code, reduced_motion="no-preference"):
        page = new_page(reduced_motion=reduced_motion)
        page.add_init_script(SPIES)
        return open_as(page, player, code)

    return spied


def capture_with_a_four(state):
    return state.die == 4 and can(Effect.CAPTURE)(state)


def test_a_pawn_hops_its_victim_flies_and_input_is_not_held_up(site, spied):
    code, state, player = stage(site, capture_with_a_four)
    page, pawn = spied(player, code), pawn_that(Effect.CAPTURE, state)
    page.evaluate(PAUSE_AT_ONCE)
    move(page, pawn)
    step = apply(state, Move(state.turn, pawn))
    assert pawns_on(page) == pawns_in(step.state)
    animated = page.evaluate("animated")
    assert [state.turn, 2 * 4 + 1] in animated  # up and down for each square
    assert [step.captured, 5] in animated

    button(page, "Roll").click()
    wait_until(lambda: page.evaluate("animated.some(([name]) => name === 'die')"))


@pytest.mark.parametrize("viewer", range(4))
def test_a_moving_pawn_ends_on_its_square_however_the_board_is_turned(site, spied, viewer):
    code, sockets = site.started_match(4)
    state = stage_at(site, code, 4, capture_with_a_four)
    pawn = pawn_that(Effect.CAPTURE, state)
    page = spied(sockets[viewer].visitor, code)
    page.evaluate(PAUSE_AT_ONCE)
    seq = seq_on(page)
    sockets[state.colors.index(state.turn)].send(action="move", seq=seq, pawn=pawn)
    reach(page, seq + 1)
    page.evaluate("document.getAnimations().forEach(one => one.cancel())")
    copy, real = f"#motion > .{state.turn}:not(.footprint) svg", f"#{state.turn}-{pawn}"
    origin = "one => [one.getScreenCTM().e, one.getScreenCTM().f]"
    seen, due = (page.locator(one).evaluate(origin) for one in (copy, real))
    assert seen == pytest.approx(due, abs=1)


def test_a_win_is_celebrated_unless_motion_is_reduced(site, spied):
    code, state, player = stage(site, can(Effect.ENDED), preset="quick")
    lively, calm = spied(player, code), spied(player, code, reduced_motion="reduce")
    move(lively, pawn_that(Effect.ENDED, state))
    calm.get_by_text("You win!").wait_for()
    wait_until(lambda: lively.evaluate("animated.some(([name]) => name === 'confetti')"))
    assert calm.evaluate("animated.filter(([, moves]) => moves)") == []


@pytest.mark.parametrize(("effect", "word"), [(Effect.CAPTURE, "Capture!"), (Effect.HOME, "Home!")])
def test_a_moment_keeps_its_word_when_motion_is_reduced(site, new_page, effect, word):
    code, state, player = stage(site, lambda state: state.die == 6 and can(effect)(state))
    page = new_page()
    open_as(page, player, code)
    move(page, pawn_that(effect, state))
    wait_until(lambda: page.locator("#moment").text_content() == word)


def test_only_the_pawn_that_is_pointed_at_shows_its_route(site, new_page):
    code, _state, player = stage(site, lambda state: len(choices(state)) == 3)
    page = open_as(new_page(), player, code)
    shown = """all => all.filter(one => getComputedStyle(one).display != "none")
                         .map(one => one.dataset.pawn)"""
    assert page.locator("polyline").evaluate_all(shown) == []
    page.locator(".choice").last.focus()
    assert page.locator("polyline").evaluate_all(shown) == [
        page.locator(".choice").last.get_attribute("value")
    ]


def test_a_reaction_pops_from_its_senders_seat_unless_reactions_are_hidden(site, new_page):
    code, (red, yellow) = site.started_match()
    sender, shown, hidden = (
        open_as(new_page(), one.visitor, code) for one in (red, yellow, yellow)
    )
    hidden.get_by_label("Menu").click()
    button(hidden, "Show reactions").click()
    for page in (shown, hidden):
        page.evaluate("""() => new MutationObserver(() => {
            const pop = document.querySelector(".pop")?.getBoundingClientRect();
            if (!pop) return;
            const seat = document.querySelector(".seat.red").getBoundingClientRect();
            const middle = pop.y + pop.height / 2;
            window.popped = pop.width && seat.top < middle && middle < seat.bottom;
        }).observe(document.body, { childList: true })""")
    sender.get_by_label("React").click()
    button(sender, "Well played!").click()
    wait_until(lambda: shown.evaluate("window.popped") and hidden.evaluate("'popped' in window"))
    assert not hidden.evaluate("popped")


def test_sounds_play_until_muted_and_the_mute_is_remembered(site, spied):
    code, state, player = stage(site, capture_with_a_four)
    page = spied(player, code)
    page.get_by_text("Latest moves").click()
    wait_until(lambda: page.evaluate("window.audio?.state") == "running")
    move(page, pawn_that(Effect.CAPTURE, state))
    assert page.evaluate("notes") == 4 + 2  # a tick for each hop, a knock and a whistle

    button(page, "Mute").click()
    page.reload()
    connection_is(page, "open")
    page.get_by_text("Latest moves").click()
    wait_until(lambda: page.evaluate("window.audio?.state") == "running")
    seq = seq_on(page)
    button(page, "Roll").click()
    reach(page, seq + 1)
    assert page.get_by_role("button", name="Mute", pressed=True).is_visible()
    assert page.evaluate("notes") == 0


def test_my_turn_shows_in_the_title_and_buzzes_if_asked_to(site, spied):
    code, (red, yellow) = site.started_match()
    quiet, buzzing = spied(yellow.visitor, code), spied(yellow.visitor, code)
    buzzing.get_by_label("Menu").click()
    button(buzzing, "Vibrate on my turn").click()
    quiet.locator("summary", has_text="Fair dice").click()
    assert "Your turn" not in quiet.title()
    while red.board.action:
        play_one([red, yellow])
    for page in (quiet, buzzing):
        wait_until(lambda page=page: "Your turn" in page.title())
    assert (quiet.evaluate("buzzes"), buzzing.evaluate("buzzes")) == (0, 1)


def test_the_screen_is_kept_awake_while_i_am_in_a_match(site, new_page):
    code, (red, _) = site.started_match()
    page = new_page()
    page.add_init_script("""window.locks = 0;
        navigator.wakeLock = { request: async () => (locks++, { release: () => locks-- }) }""")
    open_as(page, red.visitor, code)
    assert page.evaluate("locks") == 1
    red.send(action="resign")
    wait_until(lambda: page.evaluate("locks") == 0)


def test_a_surprising_rule_is_explained_once_and_links_to_the_rulebook(site, new_page):
    page = new_page()
    for first_time in (True, False):
        code, state, player = stage(site, can(Effect.BLOCKADE))
        open_as(page, player, code)
        move(page, pawn_that(Effect.BLOCKADE, state))
        assert page.get_by_text("A pair is a blockade").is_visible() == first_time
        if first_time:
            with page.context.expect_page() as opened:
                page.get_by_role("link", name="A pair is a blockade").click()
            assert opened.value.locator(":target h2").inner_text() == "Blockades"
            button(page, "Got it").click()


def test_a_chosen_theme_overrides_the_systems_and_is_remembered(site, new_page):
    def is_dark():
        return page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "dark"

    page = new_page(color_scheme="dark")
    page.goto(site.url)
    assert is_dark()
    page.get_by_label("Menu").click()
    page.get_by_label("Theme").select_option("Light")
    wait_until(lambda: not is_dark())
    page.reload()
    assert not is_dark()
