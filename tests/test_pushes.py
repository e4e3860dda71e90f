import asyncio
from collections import deque

import pytest
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from runtime import processes, sockets


def test_a_push_from_any_thread_reaches_only_those_who_listen_to_its_group_in_order():
    async def scene():
        ours, theirs = asyncio.Queue(), asyncio.Queue()
        with sockets.listening("ours", ours.put), sockets.listening("theirs", theirs.put):
            await asyncio.to_thread(sockets.send, "ours", {"number": 1})
            sockets.send("ours", {"number": 2})
            assert [await ours.get(), await ours.get()] == [{"number": 1}, {"number": 2}]
        sockets.send("theirs", {"number": 3})
        with sockets.listening("ours", ours.put):
            sockets.send("ours", {"number": 4})
            assert (await ours.get(), theirs.empty()) == ({"number": 4}, True)

    async_to_sync(scene)()


@pytest.fixture
def layer(settings, monkeypatch):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    for name, fresh in {"_loop": None, "_outbox": deque(), "_has_pushes": asyncio.Event()}.items():
        monkeypatch.setattr(processes, name, fresh)
    return get_channel_layer()


def test_pushes_that_come_together_share_a_message_and_their_sender_ignores_its_echo(layer):
    async def scene():
        heard, pushes = asyncio.Queue(), [("table", {"revision": n}) for n in range(50)]
        await layer.group_add(processes.GROUP, elsewhere := await layer.new_channel())
        sockets.start(processes.keep_hearing(lambda *push: heard.put_nowait(push)))
        sockets.start(processes.keep_telling())
        await asyncio.sleep(0)
        for push in pushes:
            processes.tell(*push)
        assert (await layer.receive(elsewhere))["pushes"] == pushes
        await layer.group_send(processes.GROUP, {"from": "another", "pushes": [("club", {})]})
        assert await heard.get() == ("club", {})

    async_to_sync(scene)()
