"""A test's transaction never commits, so here every push is lost, and only the hubs' polls work."""

from contextlib import AsyncExitStack

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.chat import rooms
from games.engine import Rules
from games.lobby import challenges
from games.matches import seating, tables
from games.tournaments import organising
from games.web import routing
from games.web.chat.consumer import TALKS
from games.web.live.inbox import INBOXES
from games.web.live.logins import LOGINS
from games.web.table import presenter
from games.web.table.topic import TABLES
from tests import pseudo
from tests.matches.playing import now, play_on
from tests.screen import Screen
from tests.tournaments.holding import Event, crowd


class Pages(AsyncExitStack):
    async def open(self, path, user=None, language="en", query=""):
        device = Client()
        if user:
            await device.aforce_login(user)
        headers = {"host": "ludo.test", "origin": "http://ludo.test", "accept-language": language}
        headers["cookie"] = device.cookies.output(header="", attrs=[], sep=";")
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        page = WebsocketCommunicator(routing.sockets, f"ws/{path}/{query}", pairs)
        await page.connect(30)
        page.screen = Screen()
        self.push_async_callback(page.disconnect, timeout=30)
        return page


async def heard(page, text):
    while text not in (html := page.screen.read(await page.receive_from(30))):
        pass
    return html


@pytest.fixture
def run(db, monkeypatch):
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)

    async def with_pages(scene):
        async with Pages() as pages:
            await scene(pages)
        assert (TABLES.hubs, TALKS.hubs, INBOXES.hubs) == ({}, {}, {})

    return async_to_sync(with_pages)


@pytest.fixture
def polling(monkeypatch):
    for topic in (TABLES, TALKS, INBOXES):
        monkeypatch.setattr(topic, "poll_seconds", 0.05)


def test_a_lost_move_chat_line_challenge_or_call_heals(run, polling, time, seat, ann, bob, cat):
    match, cup = seat(ann, bob), Event(time, [cat, ann, *crowd(2)], start=False)
    losses = {
        'data-seq="1"': lambda: play_on(match, 1),
        "Good luck!": lambda: rooms.say(match, bob.pk, phrase="luck"),
        "Cat challenges you": lambda: challenges.challenge(cat.pk, tables.Terms(Rules(), 2), ann),
        "Your table is ready": lambda: cup.do(organising.start),
    }

    async def scene(pages):
        page = await pages.open(f"matches/{match.code}", ann)
        await heard(page, 'id="calls"')
        for sign, change in losses.items():
            await sync_to_async(change)()
            await heard(page, sign)

    run(scene)


def test_heartbeats_are_answered_from_memory(run, seat, ann, bob, monkeypatch):
    for topic in (TABLES, TALKS, INBOXES, LOGINS):
        monkeypatch.setattr(topic, "poll_seconds", 600)
    match = seat(ann, bob)
    queries = CaptureQueriesContext(connection)

    async def scene(pages):
        page = await pages.open(f"matches/{match.code}", ann)
        await heard(page, 'id="calls"')
        await sync_to_async(queries.__enter__)()
        for _ in range(5):
            await page.send_json_to({"action": "ping"})
            await heard(page, "pong")
        await sync_to_async(queries.__exit__)(None, None, None)

    run(scene)
    assert len(queries) == 0


@pytest.fixture
def pseudo_language(settings, monkeypatch):
    pseudo.install(settings, monkeypatch)


def test_each_reader_at_a_table_gets_their_own_language_and_a_board_is_drawn_once_for_each(
    run, polling, pseudo_language, time, seat, ann, bob, monkeypatch
):
    match = seat(ann, bob, seats=3)
    seating.add_bot(match.code, ann.pk, "greedy")
    rooms.say(match, bob.pk, phrase="luck")
    drawn, draw = [], presenter.stage
    monkeypatch.setattr(presenter, "stage", lambda match: drawn.append(match) or draw(match))

    def play():
        while now(match).log.seq < 30:
            time.tick() if now(match).on_turn.bot else play_on(match, 1)
        drawn.clear()
        return now(match).log.seq

    async def scene(pages):
        path = f"matches/{match.code}"
        foreign = [await pages.open(path, user, "fy") for user in (ann, None)]
        english = [await pages.open(path, user, "en") for user in (bob, None)]
        await heard(foreign[0], "⟦Good luck!⟧")
        await heard(english[0], ">Good luck!<")
        await heard(english[1], 'id="table"')
        sign = f'data-seq="{await sync_to_async(play)()}"'
        for page in english:
            assert "⟦" not in await heard(page, sign)
        for page in foreign:
            html = await heard(page, sign)
            assert "⟦⟦Medium⟧ bot⟧" in html
            assert pseudo.unmarked(html) <= {"Ann", "Bob"}
        assert len(drawn) == 2

    run(scene)


def test_an_old_tab_keeps_its_language_when_another_has_switched(run, seat, ann, bob):
    match = seat(ann, bob)

    async def scene(pages):
        page = await pages.open(f"matches/{match.code}", None, "ur", "?language=en")
        assert "Fair dice" in await heard(page, 'id="table"')

    run(scene)


def test_a_page_of_another_release_is_only_told_to_reload(run, seat, ann, bob):
    match = seat(ann, bob)

    async def scene(pages):
        page = await pages.open(f"matches/{match.code}", ann, query="?release=0")
        assert 'http-equiv="refresh"' in await page.receive_from(30)
        assert await page.receive_output(30) == {"type": "websocket.close", "code": 4000}

    run(scene)


def test_a_socket_past_the_bound_is_told_to_try_again(run, ann, monkeypatch):
    monkeypatch.setattr("games.web.live.limits.MAX_OPENING", 0)

    async def scene(pages):
        page = await pages.open("lobby", ann)
        assert await page.receive_output(30) == {"type": "websocket.close", "code": 4002}

    run(scene)
