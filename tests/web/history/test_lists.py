from datetime import UTC, datetime
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.engine import PRESETS, Rules
from games.flows.void import set_void
from games.matches import seating
from tests.matches.playing import now, resign


def listed(client, query="", **more):
    return [row.match for row in client.get(f"/matches/?{query}", **more).context["rows"]]


def test_history_has_public_matches_and_my_private_ones_by_when_they_ended(
    client, seat, won, ann, bob, cat
):
    begun_first = seat(ann, bob, visibility="public")
    mine = won(ann, bob, visibility="private")
    public = won(bob, cat)
    won(bob, cat, visibility="private")
    seat(bob, cat, visibility="public")
    resign(begun_first, ann)
    assert listed(client) == [begun_first, public]
    client.force_login(ann)
    assert listed(client) == listed(client, "player=bob") == [begun_first, public, mine]


def test_each_filter_narrows_the_list_as_people_type_it(client, time, won, ann, bob, cat):
    time.now = datetime(2026, 3, 1, 23, 59, 59, 999_999, UTC)
    first = won(ann, bob)
    time.stop_for(microseconds=1)
    second = won(cat, ann, bob, rules=PRESETS["quick"])
    time.stop_for(days=1)
    third = won(bob, cat, rules=Rules(pawns_out=3))
    for query, matches in {
        "player=+ANN+": [second, first],
        "player=https://ludo.example/players/Ann/?x": [second, first],
        "opponent=@cat": [third, second],
        "player=ann&opponent=cat": [second],
        "player=ann&result=Won": [first],
        "player=bob&result=lost": [second, first],
        "rules=+Quick": [second],
        "rules=custom": [third],
        "seats=2": [third, first],
        "since=2026-03-02": [third, second],
        "until=2026-03-01": [first],
        "since=0001-01-01&until=9999-12-31&seats=4": [],
    }.items():
        assert listed(client, query) == matches, query


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("player=<b>nobody", "No player is called “<b>nobody”."),
        ("opponent=%00", "Null characters"),
        ("result=won", "Name the player"),
        ("player=ann&result=drawn", "must be won or lost"),
        ("player=ann&opponent=Ann", "must be another player"),
        ("rules=chess", "The rules must be"),
        ("seats=99999999999999999999", "must be 2 to 6, or 2v2"),
        ("since=2026-02-30", "must be a real day"),
        ("since=2026-02-02&until=2026-02-01", "comes before the first"),
        ("cursor=nonsense", "cursor is damaged"),
        ("cursor=%00:%ff", "cursor is damaged"),
    ],
)
def test_nonsense_is_named_on_the_page_and_in_the_api(client, ann, query, message):
    page = client.get(f"/matches/?{query}").text
    assert message in unescape(page)
    assert "<b>nobody" not in page
    answer = client.get(f"/api/v1/matches/?{query}")
    assert answer.status_code == 400
    assert message in answer.json()["detail"]


def test_pages_hold_still_both_ways_though_matches_tie_or_arrive(
    client, time, won, ann, bob, monkeypatch
):
    monkeypatch.setattr("games.web.history.list_views.PAGE_SIZE", 2)
    matches = [won(ann, bob) for _ in range(5)][::-1]

    def page(cursor):
        return client.get("/matches/", {"player": "ann", "cursor": cursor}).context["page"]

    first = page("")
    newest = won(ann, bob)
    second = page(first.next)
    third = page(second.next)
    assert [*first.rows, *second.rows, *third.rows] == matches
    assert (first.previous, third.next) == (None, None)
    assert page(third.previous) == second
    assert page(page(second.previous).previous).rows == [newest]


def test_a_row_shows_places_and_rating_changes_unless_it_is_void(client, won, ann, bob):
    match = won(ann, bob)
    page = client.get("/matches/").text
    assert '">Place 1</span> <span translate="no">Ann</span> <span class="gain up">+9<' in page
    assert '">Place 2</span> <span translate="no">Bob</span> <span class="gain down">-9<' in page
    set_void(match.code, True)
    page = client.get("/matches/").text
    assert "Does not count" in page
    assert "gain" not in page.split("<main")[1]
    assert listed(client, "player=ann&result=won") == []


def test_bots_of_one_level_have_the_numbers_in_a_list_that_they_have_at_the_table(
    client, time, seat, ann
):
    match = seat(ann, seats=4, rules=PRESETS["quick"])
    for level in ("random", "greedy", "random"):
        seating.add_bot(match.code, ann.pk, level)
    resign(match, ann)
    time.tick()
    client.force_login(ann)
    [row] = client.get("/matches/").context["rows"]
    assert {seat.color: seat.name for seat in row.seats} == now(match).names
    assert {seat.name for seat in row.seats} == {"Ann", "Easy bot 1", "Easy bot 2", "Medium bot"}


def test_a_browser_is_told_when_there_is_nothing_to_download(client, won, ann, bob):
    client.force_login(ann)
    asking = {"headers": {"Accept": "text/html,*/*;q=0.8"}, "follow": True}
    assert "no file to save" in client.get("/matches/mine.jsonl", **asking).text
    won(ann, bob)
    assert client.get("/matches/mine.jsonl", **asking).streaming


@pytest.mark.parametrize(
    ("query", "line", "is_open"),
    [
        ("player=@Ann", "", False),
        ("player=ann&result=WON", "Player: ann · The player’s result: Won", False),
        ("seats=9", "Seats: 9", True),
    ],
)
def test_the_filter_says_what_is_set_and_opens_only_for_a_mistake(
    client, ann, query, line, is_open
):
    client.force_login(ann)
    page = client.get(f"/matches/?{query}").text
    said = page.split('id="chosen" class="hint">')[1].split("</summary>")[0]
    assert (strip_tags(said), 'filters" open' in page) == (line, is_open)


@pytest.mark.parametrize(
    ("query", "is_mine"),
    [
        ("player=@ann", True),
        ("player=Ann", True),
        ("player=Bob", False),
        ("player=Ann&result=won", False),
    ],
)
def test_only_my_own_list_offers_my_download(client, won, ann, bob, query, is_mine):
    won(ann, bob)
    client.force_login(ann)
    assert ("Download all mine" in client.get(f"/matches/?{query}").text) == is_mine
