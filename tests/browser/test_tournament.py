import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin

import pytest

from tests.browser.auditing import audit_of
from tests.browser.pages import LAN_NAME, button, connection_is, log_in_as, open_at, submit

expect = pytest.importorskip("playwright.sync_api").expect

FORM = {"name": "Club night", "format": "knockout", "seats": 4, "preset": "quick"}
FORM |= {"clock": "standard", "stakes": "casual", "visibility": "private"}


def test_an_evening_runs_from_the_form_to_the_podium(site, new_page):
    ann, bob, cat = players = [site.player() for _ in range(3)]
    host = open_at(new_page(timezone_id="Asia/Kolkata"), ann, "/tournaments/new/")
    host.get_by_label("Name").fill("Club night")
    host.locator("#chosen").click()
    host.get_by_label("4", exact=True).check()
    day = (datetime.now(UTC) + timedelta(days=2)).date()
    host.get_by_label("Start time").press("1")
    button(host, "Create tournament").click()
    expect(host.get_by_label("Start time")).to_be_focused()  # since half a time is not sent
    host.get_by_label("Start time").fill(f"{day}T19:00")
    assert audit_of(host) == []
    button(host, "Create tournament").click()
    path = re.search(r"/tournaments/\w+/", host.url)[0]
    expect(host.locator("#own time")).to_contain_text("7:00")

    guest = open_at(new_page(timezone_id="UTC"), bob, path)
    expect(guest.locator("#own time")).to_contain_text("1:30")
    submit(guest, "Join")
    guest.get_by_text("You have joined").wait_for()
    guest.get_by_role("link", name="Ludo", exact=True).click()
    cat.post(f"{path}join/")
    expect(host.locator("#players li")).to_have_count(len(players))
    assert audit_of(host) == []

    host.get_by_role("link", name="Manage").click()
    expect(host.get_by_label("Start time")).to_have_value(f"{day}T19:00")
    assert audit_of(host) == []
    button(host, "Save changes").click()
    expect(host.locator("#own time")).to_contain_text("7:00")
    button(host, "Start now").click()
    expect(host.locator("main form time")).to_contain_text("7:00")
    assert audit_of(host) == []
    button(host, "Yes, start now").click()

    expect(guest.locator(".call [role=timer]")).to_have_text(re.compile(r"[23]:\d\d"))
    expect(guest.locator(".tournament-list")).to_contain_text("Round 1")
    expect(guest).to_have_title("● Your table is ready · Ludo")
    assert audit_of(guest) == []
    for page in (guest, host):
        submit(page, "Take my seat")
        page.get_by_text("You are seated").wait_for()
    assert audit_of(host) == []
    guest.get_by_role("link", name="Friends", exact=True).click()
    guest.get_by_text("Your match starts soon").wait_for()
    match = cat.post(f"{path}arrive/").url.path
    for page in (guest, host):
        page.wait_for_url(f"**{match}")
    connection_is(host, "open")

    for loser in (cat, bob):
        loser.post(f"{match}act/", action="resign")
    host.get_by_role("link", name="Back to the tournament").click()
    expect(host.locator("#podium a")).to_contain_text([ann.name, bob.name, cat.name])
    assert audit_of(host) == []


def test_a_name_of_one_long_word_fits_a_phone(site, new_page):
    page = open_at(new_page(360, 560), site.player(), "/tournaments/new/")
    page.get_by_label("Name").fill("W" * 60)
    button(page, "Create tournament").click()
    path = re.search(r"/tournaments/\w+/", page.url)[0]
    for address in (path, f"{path}manage/", f"{path}withdraw/", f"{path}report/", "/"):
        page.goto(urljoin(page.url, address))
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address


def test_a_match_that_starts_between_two_pages_opens_by_itself_and_only_once(site, new_page):
    players = [site.player() for _ in range(3)]
    ann = players[0]
    path = ann.post("/tournaments/new/", **FORM).url.path
    for player in players:
        player.post(f"{path}join/")
    ann.post(f"{path}start/")
    *_, match = (player.post(f"{path}arrive/").url.path for player in players)
    page = new_page()
    log_in_as(page, ann)
    page.goto(f"http://{LAN_NAME}:{site.port}/rules/", wait_until="commit")
    page.wait_for_url(f"**{match}")
    connection_is(page, "open")
    open_at(page, ann, path)
    expect(page.locator(".call")).to_contain_text("Your match is under way")
    ann.post(f"{match}act/", action="resign")
    expect(page.locator("#own")).to_contain_text("Your match is over")
    assert page.url.endswith(path)


def test_a_start_time_that_the_clocks_skip_is_refused(site, new_page):
    page = open_at(new_page(timezone_id="Europe/Berlin"), site.player(), "/tournaments/new/")
    start = page.get_by_label("Start time")
    start.fill("2021-03-28T02:30")
    button(page, "Create tournament").click()
    expect(start).to_be_focused()
    assert "does not exist" in start.evaluate("field => field.validationMessage")
    start.fill("2021-03-28T03:30")
    button(page, "Create tournament").click()
    expect(page.get_by_text("That time has passed")).to_be_visible()
