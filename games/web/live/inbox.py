"""What reaches a user on any of their pages."""

from collections.abc import Mapping
from typing import NamedTuple

from accounts.models import Block, SiteSettings
from games.web.live import calls, waiting
from games.web.live.hubs import Topic
from runtime import sockets


class Inbox(NamedTuple):
    calls: calls.Calls
    apart: set[int]  # whom a block keeps from them
    turns: set[str]  # the codes of the matches that wait for them
    is_outside: bool


class Inboxes(Topic[int, Inbox]):
    """By the user's id. Only the poll finds a change of turn, which spares each move a push."""

    def group(self, key: int) -> str:
        return sockets.group(key)

    def changes(self, known: Mapping[int, Inbox | None]) -> Mapping[int, Inbox]:
        apart, marks, turns = Block.objects.apart(known), calls.marks(known), waiting.turns(known)
        stale = {
            pk: marks[pk] for pk, old in known.items() if not old or old.calls.mark != marks[pk]
        }
        read = {pk: old.calls for pk, old in known.items() if old} | calls.read(stale)
        outside = SiteSettings.read().outsiders(known.keys())
        fresh = {pk: Inbox(read[pk], apart[pk], turns[pk], pk in outside) for pk in known}
        return {pk: inbox for pk, inbox in fresh.items() if inbox != known[pk]}


INBOXES = Inboxes()
