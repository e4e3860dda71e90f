"""A page that polls, as static/live/polling.js does."""

import json

from tests.screen import Screen


class PolledSocket:
    """Its requests go to each of these visitors' processes in turn."""

    def __init__(self, path, *visitors):
        self.address, self.visitors = f"/ws/{path}/", list(visitors)
        self.screen, self.unread, self.token, self.closed = Screen(), [], None, None
        self.token = self.ask()["token"]

    def post(self, **fields):
        visitor = self.visitors[0]
        self.visitors.append(self.visitors.pop(0))
        fields = ({"token": self.token} if self.token else {}) | fields
        origin = str(visitor.http.base_url).rstrip("/")
        return visitor.http.post(self.address, json=fields, headers={"Origin": origin})

    def ask(self, **fields):
        answer = self.post(**fields).raise_for_status().json()
        self.unread += map(self.screen.read, answer["messages"])
        self.closed = answer.get("closed")
        return answer

    def say(self, **message):
        return self.ask(say=json.dumps(message))

    def recv(self, timeout):
        while not self.unread:
            self.ask()
        return self.unread.pop(0)
