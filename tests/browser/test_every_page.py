"""Every route, opened from the real server with its scripts and styles as a browser gets them."""

import sqlite3
from contextlib import closing
from http.cookies import SimpleCookie

import pytest
from django.db import connection

from accounts.models import User
from tests.browser.pages import LAN_NAME
from tests.site import Site
from tests.whole_site.conftest import world  # noqa: F401
from tests.whole_site.routes import PAGES
from tests.whole_site.trying import ask, filled

# What shows that a page is not blank, unless that is its heading.
DRAWN = {"/api/v1/docs": ".opblock"}


@pytest.fixture(autouse=True, scope="session")
def _beside_playwright():
    """Django takes Playwright's event loop for a server's, in which it refuses to query."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield


def pages_of(names, cookie):
    """The addresses at which this reader gets a page, or the page of an error."""
    for path in dict.fromkeys(filled(names, row[1])[0] for row in PAGES):
        response, _ = ask(cookie, path, None)
        if not response.streaming and response.content.lstrip()[:9].lower() == b"<!doctype":
            yield path, response.status_code


@pytest.fixture
def served(world, tmp_path, settings):  # noqa: F811
    """The world of the permission tests, on a server of its own."""
    User.objects.filter(username="Mod").update(is_superuser=True)
    site = Site(tmp_path, postgres=None, LUDO_SECRET_KEY=settings.SECRET_KEY)
    with (
        closing(sqlite3.connect(":memory:")) as copy,
        closing(sqlite3.connect(site.data_dir / "ludo.sqlite3")) as target,
    ):
        copy.deserialize(connection.connection.serialize())  # which sees what is not committed
        copy.backup(target)
    with site:
        yield site, *world


def test_no_page_is_blank_or_has_an_error_in_a_script(served, new_page):
    site, names, cookies = served
    root, seen = f"http://{LAN_NAME}:{site.port}", set()
    for role in ("visitor", "seated", "sanctioned", "moderator"):
        page = new_page()
        for name, cookie in SimpleCookie(cookies[role]).items():
            page.context.add_cookies([{"name": name, "value": cookie.value, "url": root}])
        for path, status in pages_of(names, cookies[role]):
            # Once for visitors and once for users, who load more scripts. Errors share their pages.
            kind = (role == "visitor", path if status == 200 else status)
            if kind not in seen:
                seen.add(kind)
                assert page.goto(root + path).status == status, (role, path)
                page.locator(f"{DRAWN.get(path, 'h1')}:visible").first.wait_for()
    assert {(True, "/api/v1/docs"), (False, "/friends/"), (False, "/admin/")} <= seen
