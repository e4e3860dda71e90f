import asyncio

from asgiref.sync import async_to_sync

from games.web.polling import relay, socket
from games.web.polling.socket import OPEN, PolledSocket


async def echo(scope, receive, send):
    while (event := await receive())["type"] != "websocket.disconnect":
        if "text" in event:
            await send({"type": "websocket.send", "text": event["text"]})


def on_a_polled_socket(scene):
    async def run():
        async with asyncio.timeout(30):
            await scene(polled := PolledSocket("name", echo, {}))
            await polled.running
        assert OPEN == {}

    async_to_sync(run)()


def test_the_oldest_request_is_answered_so_that_one_is_always_waiting():
    async def scene(polled):
        poll, message = polled.ask({}), polled.ask({"say": "hello"})
        assert await poll == {"number": 0, "messages": ["hello"]}
        assert not message.done()
        polled.hang_up()
        assert await message == {"number": 1, "messages": [], "closed": 1000}

    on_a_polled_socket(scene)


def test_a_hidden_page_is_left_with_no_request_waiting():
    async def scene(polled):
        answers = await asyncio.gather(polled.ask({}), polled.ask({"say": "ping", "brief": True}))
        assert [answer["messages"] for answer in answers] == [["ping"], []]
        polled.hang_up()

    on_a_polled_socket(scene)


def test_a_polled_socket_ends_when_its_page_stops_asking(monkeypatch):
    monkeypatch.setattr(socket, "SILENCE_SECONDS", 0.01)
    on_a_polled_socket(lambda polled: polled.ask({"say": "hello"}))


def test_a_polled_socket_ends_when_too_much_is_unsent(monkeypatch):
    monkeypatch.setattr(socket, "MAX_UNSENT_CHARACTERS", 4)

    async def scene(polled):
        assert (await polled.ask({"say": "hello"}))["closed"] == 4002

    on_a_polled_socket(scene)


def test_a_polled_socket_is_reached_by_its_name_as_from_another_process():
    async def scene(polled):
        await polled.ask({"say": "opened"})
        assert (await relay.ask("name", {"say": "hello"}))["messages"] == ["hello"]
        relay.tell("name", {"close": True})

    on_a_polled_socket(scene)
