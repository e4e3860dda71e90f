from playwright.sync_api import expect

from games.matches.stakes import REAL_PLAY
from tests.browser.pages import button, click_one, connection_is, open_at, submit, visit
from tests.browser.test_clubs import FORM


def hurry(site):
    """Skip the players' rest."""
    site.query("UPDATE tournaments_entrant SET free_at = datetime(free_at, '-30 seconds')")


def test_a_class_joins_by_name_plays_on_with_no_tap_and_ends_on_the_big_screen(site, new_page):
    teacher = open_at(new_page(), site.player(), "/tournaments/new/")
    teacher.get_by_label("Name", exact=True).fill("Class 5")
    teacher.get_by_role("radio", name="Arena").check()
    teacher.locator("#chosen").click()
    teacher.get_by_role("radio", name="3", exact=True).check()
    expect(teacher.locator("#chosen")).to_have_text("Tables of 3 · Quick rules, Standard clock")
    teacher.get_by_label("I will play in it myself").uncheck()
    expect(teacher.locator("#length")).to_have_text("A match takes about 6 min.")
    submit(teacher, "Create tournament")
    link = "/" + teacher.url.split("/", 3)[3]
    visit(teacher, site, f"{link}screen/")
    (screen := new_page(1920, 1080)).goto(teacher.locator("#screen-link").inner_text())
    pupils = [new_page() for _ in range(3)]
    for page, name in zip(pupils, ("Amir", "Bina", "Chen"), strict=True):
        visit(page, site, link)
        page.get_by_label("Your name").fill(name)
        submit(page, "Join")
    expect(screen.locator(".gathering li")).to_have_count(3)
    visit(teacher, site, link)
    button(teacher, "Start now").click()
    teacher.locator("#finish").wait_for()
    hurry(site)
    for page in pupils:
        page.locator(".table.in-play").wait_for()
    expect(screen.locator(".board")).to_have_count(1)

    while len(site.query("SELECT 1 FROM matches_matchevent WHERE kind = 'roll'")) < REAL_PLAY:
        click_one(pupils)
    for page in pupils[:2]:
        page.locator("#ask-resign").click()
        button(page, "Yes, resign").click()
    pupils[2].get_by_role("heading", name="Standings").wait_for()
    expect(pupils[2].locator("#own-score b")).to_have_text("10")
    pupils[0].get_by_text("you must wait a little").wait_for()
    button(pupils[2], "Play a bot").wait_for()
    button(pupils[2], "Play a bot").click()
    pupils[2].locator(".table.in-play").wait_for()
    expect(screen.locator(".ranks li").first).to_contain_text("Chen")

    teacher.get_by_role("link", name="Finish now").click()
    submit(teacher, "Yes, finish")
    pupils[2].get_by_text("Time is up").wait_for()
    site.query(
        "UPDATE matches_match SET stops_at = ready_at, due_at = ready_at, revision = revision + 1"
    )
    for page in (teacher, *pupils):
        expect(page.locator("#podium .step-1")).to_contain_text("Chen")
    expect(screen.locator(".podium .step-1")).to_contain_text("Chen")


def test_one_tap_takes_everyone_on_the_clubs_page_to_a_table(site, new_page):
    owner, member = site.player(), site.player()
    club = owner.post("/clubs/new/", **FORM).url.path
    member.post(f"/clubs/join/{site.query('SELECT key FROM clubs_club')[0]['key']}/")
    pages = [open_at(new_page(), one, club) for one in (owner, member)]
    submit(pages[1], "Play together")
    for page in pages:
        button(page, "Sit out").wait_for()
        connection_is(page, "open")
    hurry(site)
    for page in pages:
        page.locator(".table.in-play:not(.binding)").wait_for()
