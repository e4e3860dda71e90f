from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.pages import button, open_at, submit, visit

FORM = {"name": "Rao family", "door": "link", "preset": "quick", "clock": "standard"}


def test_a_members_open_page_counts_newcomers_and_goes_when_they_are_removed(site, new_page):
    owner, member, newcomer = site.player(), site.player(), site.player()
    club = owner.post("/clubs/new/", **FORM).url.path
    key = site.query("SELECT key FROM clubs_club")[0]["key"]
    member.post(f"/clubs/join/{key}/")
    open_at(page := new_page(), member, club)
    page.locator("summary", has_text="2 members").click()
    newcomer.post(f"/clubs/join/{key}/")
    page.locator("summary", has_text="3 members").wait_for()
    page.locator("#roster").get_by_text(newcomer.name).wait_for()
    owner.post(f"{club}remove/", name=f"@{member.name}")
    page.get_by_role("heading", name="You are not in this club.").wait_for()
    assert key not in page.content()
    assert "Reload the page" not in page.content()
    assert newcomer.name not in page.locator("main").inner_text()


def test_a_new_club_shows_its_link_and_the_way_to_play_as_people_come(site, new_page):
    owner = site.player()
    open_at(page := new_page(), owner, owner.post("/clubs/new/", **FORM).url.path)
    door = page.locator("#invitation-link").inner_text()
    site.player().post(door[door.index("/clubs/") :])
    page.locator("#together.large").wait_for()
    for part in (button(page, "Play together"), page.locator(".qr-code")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_second_pupil_on_one_phone_joins_a_club_or_a_cup_as_themselves(site, new_page):
    teacher, page = site.player(), new_page()
    visit(page, site, f"/matches/{teacher.open_table()}/")
    page.get_by_label("Your name").fill("Omar")
    submit(page, "Join")
    teacher.post("/clubs/new/", **FORM)
    door = f"/clubs/join/{site.query('SELECT key FROM clubs_club ORDER BY id')[-1]['key']}/"
    terms = {"format": "knockout", "seats": 4, "stakes": "casual", "visibility": "private"}
    cup = teacher.post("/tournaments/new/", **FORM, **terms).url.path
    for path, before, name in ((door, "Omar", "Mia"), (cup, "Mia", "Zara")):
        page.goto(urljoin(page.url, path))
        expect(page.locator(".not-you")).to_contain_text(before)
        submit(page, "Not you?")
        page.get_by_label("Your name").fill(name)
        submit(page, "Join")
        expect(page.locator(".me")).to_contain_text(name)
        expect(button(page, "Not you?")).to_be_hidden()
    visit(page, site, "/accounts/")
    expect(button(page, "Play as Omar")).to_be_visible()
