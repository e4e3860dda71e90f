"""The baseline: a stock Channels consumer that echoes a message to its group."""

from typing import Any

import django
from django.conf import settings

settings.configure(CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}})
django.setup()

from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402


class Echo(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        text = "x" * int(text_data or 0)
        await self.channel_layer.group_send(self.group, {"type": "echo", "text": text})

    async def echo(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])


application = Echo.as_asgi()
