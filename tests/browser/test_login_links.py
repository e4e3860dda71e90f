from tests.browser.pages import LAN_NAME, button
from tests.visitors import PASSWORD


def test_logging_in_leads_back_to_where_a_replay_was_stepped_to(site, new_page):
    code, sockets = site.started_match(2)
    sockets[0].send(action="resign")
    sockets[0].board_at(1)
    page = new_page()
    page.goto(f"http://{LAN_NAME}:{site.port}/matches/{code}/?at=1")
    button(page, "Go to the start").click()
    page.wait_for_url("**?at=0")
    page.get_by_role("link", name="Log in").click()
    page.get_by_label("Name").fill(sockets[0].visitor.name)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Log in").click()
    page.wait_for_url(f"**/matches/{code}/?at=0")
