"""A tournament's pages tell the truth, and one that is out of date does no harm."""

import csv
import re
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.conf import settings

from accounts.models import Block, User
from games.flows import withdraw
from games.tournaments import entrants, organising
from games.web import routing
from tests.matches.playing import resign
from tests.tournaments.holding import Event, crowd

TABS = {"organiser": "{url}manage/", "moderator": "/admin/tournaments/tournament/{pk}/change/"}
MODERATORS_EDIT = {"act": "edit", "reason": "Asked."}


def still_in(event):
    return {entrant.user for entrant in entrants.still_in(event.now)}


def filled_in(form):
    """What a browser would send of this form as it is shown."""
    return {field.name: field.value() for field in form if field.value() is not None}


@pytest.mark.parametrize("organiser_blocks", [True, False])
def test_a_block_keeps_a_player_out_of_a_tournament_and_is_not_named(
    client, time, ann, bob, organiser_blocks
):
    event = Event(time, [ann], start=False)
    blocker, blocked = (ann, bob) if organiser_blocks else (bob, ann)
    Block.objects.create(blocker=blocker, blocked=blocked)
    client.force_login(bob)
    [said] = client.post(f"{event.url}join/", follow=True).context["messages"]
    assert (str(said), still_in(event)) == ("You cannot join this tournament now.", {ann})


def test_a_block_parts_an_organiser_and_a_player_only_before_the_start(client, time, ann, bob, cat):
    hers, his = Event(time, [ann, bob, cat], start=False), Event(time, [bob, ann], start=False)
    running, anothers = Event(time, [ann, bob, cat]), Event(time, [cat, ann, bob], start=False)
    withdraw.from_each_others_tournaments(ann.pk, bob.pk)
    assert (still_in(hers), still_in(his)) == ({ann, cat}, {bob})
    assert still_in(running) == still_in(anothers) == {ann, bob, cat}
    client.force_login(bob)
    assert "You were removed" in client.get(hers.url).text


def test_starting_before_the_set_time_asks_first(client, time):
    event = Event(time, crowd(3), start=False, starts_at=time.now + timedelta(hours=1))
    client.force_login(event.organiser)
    assert "Yes, start now" in client.post(f"{event.url}start/", follow=True).text
    assert event.now.phase == "upcoming"
    client.post(f"{event.url}start/", {"early": "yes"})
    assert event.now.phase == "running"
    assert client.get(f"{event.url}start/").url == event.url


def test_leave_works_only_before_the_start(client, time):
    *_, early, late = players = crowd(4)
    event = Event(time, players, start=False)
    client.force_login(early)
    [leave] = re.findall(r'formaction="(\S+)">Leave<', client.get(event.url).text)
    client.post(leave)
    event.do(organising.start)
    assert "still in it" not in client.post(leave, follow=True).text
    client.force_login(late)
    assert "you are still in it" in client.post(leave, follow=True).text
    assert still_in(event) == set(players) - {early}


@pytest.mark.parametrize("role", TABS)
def test_an_older_tab_keeps_what_was_typed_and_undoes_no_newer_edit(client, time, mod, role):
    event = Event(time, crowd(3), start=False, starts_at=time.now + timedelta(hours=1))
    url = TABS[role].format(url=event.url, pk=event.now.pk)
    client.force_login(mod if role == "moderator" else event.organiser)

    def form_on(page):
        form = page.context["forms"]["edit"] if role == "moderator" else page.context["form"]
        assert str(form["seen"]) in page.text
        return filled_in(form) | MODERATORS_EDIT

    older = form_on(client.get(url)) | {"clock": "fast"}
    later = (time.now + timedelta(days=1)).replace(second=0, microsecond=0)
    newer = {"name": "Newer", "format": "league", "rounds": 7, "starts_at": later}
    event.do(organising.edit, newer)
    time.run_for(hours=2)
    refused = client.post(url, older)
    assert "changed after you opened this page" in refused.text
    assert event.now.clock == "standard"
    again = form_on(refused)
    assert [client.post(url, again).status_code for _ in range(2)] == [302, 302]
    assert {name: getattr(event.now, name) for name in [*newer, "clock"]} == newer | {
        "clock": "fast"
    }


def test_a_term_that_two_tabs_changed_is_marked(client, time):
    event = Event(time, crowd(3), start=False)
    client.force_login(event.organiser)
    older = filled_in(client.get(f"{event.url}manage/").context["form"])
    event.do(organising.edit, {"name": "Newer"})
    form = client.post(f"{event.url}manage/", older | {"name": "Mine"}).context["form"]
    assert (form["name"].value(), event.now.name) == ("Mine", "Newer")
    assert "Saving again replaces" in form["name"].errors[0]


def test_a_moderators_older_tab_does_not_undo_a_newer_name(client, time, mod):
    event = Event(time, crowd(3))
    url = TABS["moderator"].format(pk=event.now.pk)
    client.force_login(mod)
    older = filled_in(client.get(url).context["forms"]["rename"])
    older |= {"act": "rename", "reason": "Rude."}
    client.post(url, older | {"name": "Newer"})
    refused = client.post(url, older | {"name": "Mine"})
    assert ("after you opened" in refused.text, event.now.name) == (True, "Newer")
    client.post(url, filled_in(refused.context["forms"]["rename"]) | {"act": "rename"})
    assert event.now.name == "Mine"


def test_an_organiser_cannot_remove_themselves(client, time, ann, bob):
    event = Event(time, [ann, bob], start=False)
    client.force_login(ann)
    assert re.findall(r'<option value="@([A-Z]\w+)', client.get(f"{event.url}manage/").text) == [
        "Bob"
    ]
    page = client.post(f"{event.url}remove/", {"name": "Ann"}, follow=True).text
    assert ("cannot remove yourself" in page, still_in(event)) == (True, {ann, bob})


def test_a_cancelled_league_keeps_its_standings_and_has_no_winner(client, time):
    event = Event(time, crowd(4), format="league", rounds=3)
    for table in event.tables():
        event.play(*table)
    before = client.get(f"{event.url}standings.csv").text
    event.do(organising.cancel)
    page = client.get(event.url).text
    assert ("Standings when it was cancelled" in page, "podium" in page) == (True, False)
    assert client.get(f"{event.url}standings.csv").text == before
    assert client.get(f"/api/v1{event.url}").json()["winner"] is None


def test_one_who_resigns_is_no_longer_told_that_their_match_is_under_way(client, time, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    event = Event(time, players := crowd(3), seat_count=4)
    event.arrive(*players)
    client.force_login(players[0])
    cookie = client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[]).encode()
    headers = [(b"host", b"ludo.test"), (b"origin", b"http://ludo.test"), (b"cookie", cookie)]

    async def cards_around_resigning():
        socket = WebsocketCommunicator(routing.sockets, f"ws{event.url}", headers)
        await socket.connect(30)
        before = await socket.receive_from(30)
        await sync_to_async(lambda: resign(event.match_of(players[0]), players[0]))()
        while 'id="own"' not in (after := await socket.receive_from(30)):
            pass
        await socket.disconnect(timeout=30)
        return before, after

    before, after = async_to_sync(cards_around_resigning)()
    assert "under way" in before
    for card in (after, client.get(event.url).text):
        assert ("under way" in card, "Your match is over" in card) == (False, True)


def test_the_csv_guards_only_names_that_a_spreadsheet_would_convert(client, time):
    converted = "-2-3 -ann 007 12- 1e5 1E-5 TRUE false 3-4 2020-01-31 5pm Mar-1 march1 marc2"
    converted += " SEPT2 jan2020 1may 1-May-99 may-1-2020 2020-may-1"
    kept = "maria2 mark1 julia88 may may123 mar1x dec_1 2pac 4ever 007bond 1_000 1e _ann trueman"
    kept += " 1-2-3-4 555-12345"
    names = [*converted.split(), *kept.split()]
    event = Event(time, [User.objects.create_user(name) for name in names], start=False)
    rows = csv.DictReader(client.get(f"{event.url}standings.csv").text.splitlines())
    assert [row["name"] for row in rows] == [f"'{n}" for n in converted.split()] + kept.split()
