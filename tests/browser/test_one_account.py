from tests.browser.pages import button, connection_is, open_at, submit, visit
from tests.browser.test_clubs import FORM
from tests.visitors import PASSWORD


def join(page, site, path):
    visit(page, site, path)
    page.get_by_label("Your name").fill("Nani")
    submit(page, "Join")
    return page


def is_seated(page):
    page.wait_for_selector('[data-viewer]:not([data-viewer=""])', state="attached")


def test_a_name_only_player_logs_in_and_goes_on_with_their_match(site, new_page):
    host, real = site.player(), site.player()
    table = f"/matches/{host.open_table()}/"
    old_tab = join(new_page(), site, table)
    connection_is(old_tab, "open")
    visit(page := old_tab.context.new_page(), site, "/accounts/")
    page.get_by_role("main").get_by_role("link", name="Log in").click()
    page.get_by_label("Name", exact=True).fill(real.name)
    page.get_by_label("Password").fill(PASSWORD)
    submit(page, "Log in")
    submit(page, "Bring my matches")
    visit(page, site, table)
    is_seated(page)
    old_tab.locator(".seat", has_text=real.name).get_by_text("You", exact=True).wait_for()
    assert real.name in host.http.get(table).text


def test_a_new_phone_gets_its_seat_back_without_a_reload(site, new_page):
    owner = site.player()
    club = owner.post("/clubs/new/", **FORM | {"clock": "no_rush"}).url.path
    door = f"/clubs/join/{site.query('SELECT key FROM clubs_club')[0]['key']}/"
    table = owner.post(f"{club}table/", seats=2).url.path
    visit(old := join(new_page(), site, door), site, table)
    submit(old, "Join")
    at_table = open_at(new_page(), owner, table)
    submit(new := join(new_page(), site, door), "Yes, that is me")
    at_table.get_by_text("asks for their old place").wait_for()
    visit(waiting := new.context.new_page(), site, club)
    button(waiting, "Stop asking").wait_for()
    visit(new, site, table)
    for page in (old, new):
        connection_is(page, "open")
    submit(open_at(new_page(), owner, club), "Yes, it is the same person")
    is_seated(new)
    button(waiting, "Stop asking").wait_for(state="detached")
    old.get_by_text("You no longer have a seat at this table.").wait_for()


def test_a_move_link_sets_aside_whoever_played_in_that_browser(site, new_page):
    moving, tablet = (
        join(new_page(), site, f"/matches/{site.player().open_table()}/") for _ in range(2)
    )
    before = tablet.url
    visit(moving, site, "/accounts/move/")
    tablet.goto(moving.locator("main a[href^='http://ludo.test']").first.get_attribute("href"))
    submit(tablet, "Yes, that is me")
    visit(tablet, site, "/accounts/")
    with tablet.expect_navigation():
        tablet.get_by_role("button", name="Play as").click()
    tablet.goto(before)
    is_seated(tablet)
