import pytest
from playwright.sync_api import expect

from tests.browser.auditing import audit_of
from tests.browser.pages import button, click_one, submit, visit
from tests.site import Site, wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), LUDO_REVIEWS_ON_DEMAND="0") as site:
        yield site


def test_a_newcomer_plays_the_first_rung_shares_the_result_and_goes_on(site, new_page):
    page = new_page(390, 664)
    visit(page, site, "/ladder/")
    page.get_by_label("Your name").fill("Mia")
    submit(page, "Play the computer")
    expect(page.get_by_role("switch", name="Coach")).to_be_in_viewport()
    while click_one([page], by_mouse=False):
        pass
    page.locator("#earned .stars").wait_for()
    expect(page.get_by_role("list", name="New milestones")).to_be_visible()
    expect(page.locator(".sheet")).to_contain_text("First match")
    assert audit_of(page) == []

    page.evaluate("addEventListener('copy', () => (window.copied = String(getSelection())))")
    page.get_by_role("link", name="Share").click()
    expect(page.locator("#share-result")).to_have_text("Link copied")
    link = page.evaluate("copied")
    assert link == f"{page.url}?result"
    (friend := new_page(390, 664)).goto(link)
    expect(friend.locator(".triumph h1")).to_be_in_viewport()
    assert friend.locator("#earned").count() == 0

    rival = "Horse" if page.locator("#next-rung.large").count() else "Chick"
    with page.expect_navigation():
        page.locator(".onward .large").dblclick()
    button(page, "Roll").wait_for()
    assert rival in page.locator(".stage").inner_text()
    assert len(site.query("SELECT 1 FROM matches_match WHERE on_ladder")) == 2


def test_the_coach_asks_before_it_costs_the_stars(site, new_page):
    page = new_page(390, 664)
    visit(page, site, "/")
    page.get_by_label("Your name").fill("Noor")
    submit(page, "Play the computer")
    code = page.url.split("/")[-2]
    button(page, "Roll").click()
    wait_until(lambda: site.log(code, "player"))
    (switch := page.get_by_role("switch", name="Coach")).click()
    submit(page, "Yes, switch it on")
    expect(switch).to_be_checked()
