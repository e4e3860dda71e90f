from urllib.parse import urlsplit

import pytest

from benchmarks import tabs
from tests.browser.pages import open_at


@pytest.mark.parametrize("at_a_table", [True, False])
def test_the_benchmarks_tabs_send_what_a_real_one_does(site, new_page, at_a_table):
    code, (red, _) = site.started_match()
    path, page = f"/matches/{code}/" if at_a_table else "/", new_page()
    asked, sockets = [], []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    page.on("websocket", lambda socket: sockets.append(socket))
    open_at(page, red.visitor, path)
    sent = sockets[0].wait_for_event("framesent")

    html = red.visitor.http.get(path).text
    assert set(asked) == {path, *tabs.files_of(html)}
    assert sockets[0].url.endswith(tabs.socket_of(html))
    assert sent == tabs.HEARTBEAT
