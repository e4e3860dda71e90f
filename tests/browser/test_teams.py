from playwright.sync_api import expect

from games.engine import Effect
from tests.browser.pages import button, open_as, open_at, submit
from tests.browser.staging import can, move, pawn_that, stage


def test_a_host_changes_a_rule_and_partners_choose_their_seats_and_whisper(site, new_page):
    ann, bob, cat, dan = (site.player() for _ in range(4))
    host = open_at(new_page(), ann, "/tables/new/")
    host.get_by_label("2v2").check()
    host.locator(".fold > summary").click()
    host.get_by_text("Change rules").click()
    host.get_by_label("Three tries to come out").check()
    host.get_by_role("radio", name="Relaxed About").check()
    expect(host.get_by_label("Colors may share a star")).to_be_checked()
    button(host, "Create table").click()
    host.get_by_text("Color and details").click()
    expect(host.get_by_text("Three tries · A roll for home")).to_be_visible()
    code = host.url.split("/")[-2]

    rival, partner = open_as(new_page(), bob, code), open_as(new_page(), cat, code)
    submit(rival, "Join")
    expect(button(partner, "Sit here")).to_have_count(2)
    button(partner, "Sit here").first.click()
    button(partner, f"Swap with {bob.name}").dblclick()
    expect(host.get_by_text(f"You are on {cat.name}’s team")).to_be_visible()
    dan.post(f"/matches/{code}/join/")
    expect(host.locator(".seat", has_text=cat.name).get_by_text("Partner")).to_be_visible()
    expect(host.locator(".seat", has_text=bob.name).get_by_text("Partner")).to_be_hidden()
    expect(host.get_by_role("heading", name="try 1 of 3")).to_be_visible()

    host.get_by_label("Send to my partner only").check()
    button(host, "Good luck!").click()
    expect(partner.get_by_role("log")).to_contain_text("Partners only Good luck!")
    button(partner, "Hello!").click()
    expect(rival.get_by_role("log")).to_have_text(f"{cat.name} Hello! Report")

    button(host, "Resign").click()
    expect(host.get_by_text("your partner loses too")).to_be_visible()
    host.get_by_role("dialog").get_by_role("button", name="Let a bot play for me").click()
    expect(button(host, "Take my seat back")).to_be_visible()


def test_a_tap_moves_the_partners_pawn(site, new_page):
    code, state, mover = stage(
        site, lambda state: state.moved_by(state.turn) != state.turn, teams="on"
    )
    page, pawn = open_as(new_page(), mover, code), state.movable[0]
    page.locator(f"#{state.moved_by(state.turn)}-{pawn}").click(force=True)
    if page.get_by_role("dialog").count():
        page.get_by_role("dialog").get_by_role("button").first.click()
    expect(page.locator("#moves")).to_contain_text("It was")


def test_a_locked_pawn_is_offered_another_lap_and_the_rule_is_explained(site, new_page):
    code, state, mover = stage(site, can(Effect.LAPPED), seats=2, preset="master")
    page = open_as(new_page(), mover, code)
    expect(page.get_by_role("button", name="Go round again").first).to_be_visible()
    move(page, pawn_that(Effect.LAPPED, state))
    expect(page.get_by_text("The way home is locked")).to_be_visible()
