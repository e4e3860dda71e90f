import pytest

from tests.browser.pages import LAN_NAME
from tests.prerequisites import find_chromium, lacking
from tests.services import PATIENCE


@pytest.fixture(scope="session")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="make install")
    api.expect.set_options(timeout=1000 * PATIENCE)
    with api.sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            pytest.skip(lacking("chromium"))
        rules = f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1"
        yield playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])


@pytest.fixture
def new_page(chromium):
    """Open a page in a browser of its own. An error in its console fails the test."""
    contexts, problems = [], []

    def note(message):
        # Tests cause these on purpose: error pages, and a server that is down.
        down = ("WebSocket ", "htmx:sendError", "htmx:timeout", "htmx:afterRequest")
        expected = message.text.startswith(("Failed to load resource", "Response Status", *down))
        missing_file = "/static/" in message.location["url"] and "status of" in message.text
        if message.type in ("error", "warning") and (missing_file or not expected):
            problems.append(message.text)

    def new_page(width=390, height=664, **options):
        options.setdefault("reduced_motion", "reduce")  # drawing in software is slow
        context = chromium.new_context(viewport={"width": width, "height": height}, **options)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", note)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert problems == []
