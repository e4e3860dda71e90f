"""A finished match, at any point of its log."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from games.engine import Color, start
from games.matches import records, tally
from games.matches.choices import Actor, Status
from games.matches.log import Log
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.web.presenters import narration


class Course(NamedTuple):
    logs: tuple[Log, ...]  # by the number of entries played
    tallies: dict[Color, tally.Tally]
    captures: list[int]  # the positions that a capture has just led to


class Capture(NamedTuple):
    at: int
    roll: int
    color: Color
    text: str


# Whoever steps through a match asks for it many times a second. A long one takes a megabyte.
@lru_cache(maxsize=32)
def course(code: str) -> Course:
    record, entries = records.read(Match.objects.get(code=code))
    logs = [Log(start(record.rules, record.colors))]
    for event, entry in zip(record.events, entries, strict=True):
        logs.append(logs[-1].then(event, Actor(entry.actor)))
    captures = [log.seq for log in logs[1:] if log.recent[-1].step.captured]
    return Course(tuple(logs), tally.count(record), captures)


def rewound(match: Snapshot, at: int) -> Snapshot:
    """Who was away or offline is not in the log, so nobody is shown as such."""
    log = course(match.code).logs[at]
    return replace(
        match,
        log=log,
        status=Status.PLAYING if log.state.turn else Status.FINISHED,
        players=tuple(p._replace(away_since=None, connected=True) for p in match.players),
    )


def captures(match: Snapshot) -> list[Capture]:
    logs = course(match.code).logs
    return [
        Capture(at, logs[at].rolls, line.color, line.text)
        for at in course(match.code).captures
        for line in narration.story(logs[at].recent[-1:], match.names)
    ]


def steps(at: int, end: int, captures: list[int]) -> dict[str, int]:
    """Where each button leads on a page without JavaScript."""
    return {
        "back": max(at - 1, 0),
        "forward": min(at + 1, end),
        "last_capture": max((n for n in captures if n < at), default=0),
        "next_capture": min((n for n in captures if n > at), default=end),
    }
