from tests.browser.pages import LAN_NAME, log_in_as
from tests.site import wait_until


def test_times_are_in_the_viewers_zone_from_the_first_page_on_and_in_admin(site, new_page):
    player = site.player()
    site.query(
        """UPDATE accounts_user SET is_staff = 1, is_superuser = 1,
           date_joined = '2026-03-01 20:00:00' WHERE username = ?""",
        player.name,
    )
    page = new_page(timezone_id="Asia/Kolkata", locale="en-GB")
    page.goto(f"http://{LAN_NAME}:{site.port}/players/{player.name}/")
    page.get_by_text("Joined: 2 Mar 2026").wait_for()
    log_in_as(page, player)
    page.goto(f"http://{LAN_NAME}:{site.port}/admin/accounts/user/")
    page.get_by_text("March 2, 2026, 1:30 a.m.").wait_for()


def test_a_shared_filter_by_day_goes_by_the_viewers_days_on_their_first_page(site, new_page):
    code, (red, _) = site.started_match(visibility="public")
    red.send(action="resign")
    wait_until(lambda: site.query("SELECT 1 FROM matches_match WHERE settled_as IS NOT NULL"))
    site.query("UPDATE matches_match SET ended_at = '2026-03-02 01:00:00'")
    page = new_page(timezone_id="America/Los_Angeles")
    page.goto(f"{site.url}/matches/?since=2026-03-01&until=2026-03-01")
    page.locator(f'a[href^="/matches/{code}/"]').first.wait_for()


def test_a_first_visit_has_the_puzzle_of_the_viewers_own_day(site, new_page):
    days = set()
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # 25 hours apart
        page = new_page(timezone_id=zone)
        page.goto(f"{site.url}/puzzles/")
        page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
        days.add(page.locator("[name=day]").get_attribute("value"))
    assert len(days) == 2
