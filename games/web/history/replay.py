"""A finished match, at any point of its log."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from games.engine import Color, start
from games.matches import records, tally
from games.matches.choices import Status
from games.matches.log import Entry, Log, Played
from games.matches.models import Match
from games.matches.snapshot import Snapshot
from games.web.board import narration

# Keeping every position would make the garbage collector pause live tables.
STRIDE = 100


class Course(NamedTuple):
    entries: list[Entry]
    waypoints: list[Log]  # at each STRIDE entries
    tallies: dict[Color, tally.Tally]
    captures: dict[int, tuple[int, Played]]  # by the position that each led to: its roll and move

    def log(self, at: int) -> Log:
        log = self.waypoints[at // STRIDE]
        for entry in self.entries[log.seq : at]:
            log = log.then(*entry)
        return log


class Capture(NamedTuple):
    at: int
    roll: int
    color: Color
    text: str


# Whoever steps through a match asks for it many times a second.
@lru_cache(maxsize=32)
def course(code: str) -> Course:
    record, entries = records.read(Match.objects.get(code=code))
    log = Log(start(record.rules, record.colors, record.setup))
    found = Course(entries, [log], tally.count(record), {})
    for entry in entries:
        log = log.then(*entry)
        if log.seq % STRIDE == 0:
            found.waypoints.append(log)
        if log.recent[-1].step.captured:
            found.captures[log.seq] = log.rolls, log.recent[-1]
    return found


def rewound(match: Snapshot, at: int) -> Snapshot:
    """Who was away or offline is not in the log, so nobody is shown as such."""
    log = course(match.code).log(at)
    players = [p.who_played(max(at, 1)) for p in match.players] if log.state.turn else match.players
    return replace(
        match,
        log=log,
        status=Status.PLAYING if log.state.turn else Status.FINISHED,
        players=tuple(p._replace(away_since=None, offline_since=None) for p in players),
    )


def captures(match: Snapshot) -> list[Capture]:
    return [
        Capture(at, roll, told.color, told.text)
        for at, (roll, move) in course(match.code).captures.items()
        for told in [narration.tell(move, match.names_at(at))]
    ]


def steps(at: int, end: int, captures: Collection[int]) -> dict[str, int]:
    """Where each button leads on a page without JavaScript."""
    return {
        "back": max(at - 1, 0),
        "forward": min(at + 1, end),
        "last_capture": max((n for n in captures if n < at), default=0),
        "next_capture": min((n for n in captures if n > at), default=end),
    }
