"""Each page's job shows on a phone without scrolling."""

import pytest

from tests.browser.pages import log_in_as, visit

PHONES = [(360, 640), (375, 635), (384, 690), (390, 664), (393, 659), (412, 785), (428, 746)]
PHONES += [(430, 740)]
JOBS = {
    "/": ".open-matches a, .way, .alone .card",
    "/tables/new/": ".table-form > fieldset label, .fold > summary, main button",
    "/tables/computer/": ".table-form > fieldset label, .fold > summary, main button",
    "/pairing/": "main label, main button",
    "/clubs/new/": "#id_name, .terse label, main button",
    "/tournaments/new/": "#id_name, #id_starts_at, .table-form > .toggle, main button",
}
COVERED = """all => all.filter(one => {
    const { left, right, bottom } = one.getBoundingClientRect();
    return !one.contains(document.elementFromPoint((left + right) / 2, bottom - 4));
}).map(one => one.innerText)"""


def out_of_sight(page, job):
    assert page.locator(job).count() > 2
    found = []
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        found += [(width, one) for one in page.locator(job).evaluate_all(COVERED)]
    return found


@pytest.mark.parametrize("language", ["en", "ur"])
def test_nothing_that_a_page_is_for_is_off_screen_or_covered(site, new_page, language):
    player, page = site.player(), new_page(locale=language)
    code = player.open_table()
    log_in_as(page, player)
    for path, job in JOBS.items():
        visit(page, site, path)
        assert out_of_sight(page, job) == [], path

    site.player().post(f"/matches/{code}/join/")
    player.post(f"/matches/{code}/act/", action="resign")
    visit(page, site, f"/matches/?player=@{player.name}")
    assert out_of_sight(page, ".tabs a, .match-list a") == []
