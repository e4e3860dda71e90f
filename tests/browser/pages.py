"""What a player does on the pages, by the names that they see."""

from tests.site import PASSWORD

# Plain HTTP and not localhost, so pages get only what a phone on a home network gets.
LAN_NAME = "ludo.test"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Show what I typed").check()
    assert page.get_by_label("Password").get_attribute("type") == "text"
    button(page, "Sign up").click()


def connection_is(page, state):
    page.locator(f'#live[data-connection="{state}"]').wait_for()


def log_in_as(page, visitor):
    url, cookies = f"http://{LAN_NAME}", visitor.http.cookies.items()
    page.context.add_cookies(
        [{"name": name, "value": value, "url": url} for name, value in cookies]
    )


def open_as(page, visitor, code, port=None):
    """Open a match in the visitor's login, and wait for the socket."""
    log_in_as(page, visitor)
    page.goto(f"http://{LAN_NAME}:{port or visitor.site.port}/matches/{code}/")
    connection_is(page, "open")
    return page


def reach(page, seq):
    page.locator(f'#table[data-seq="{seq}"]:not(.waiting)').wait_for(state="attached")


def pawns_on(page):
    pairs = "pawns => pawns.map(pawn => [pawn.id, Number(pawn.dataset.progress)])"
    return dict(page.locator(".pawn").evaluate_all(pairs))


def click_one(pages, seq):
    """Wait until every page shows entry `seq`, then click what is on offer, if anything is."""
    for page in pages:
        reach(page, seq)
    for page in pages:
        offered = button(page, "Roll").or_(page.get_by_role("button", name="Move pawn"))
        if offered.count():
            offered.last.click()
            return True
    return False
