"""The part of a match page that is pushed: drawn once for everyone, plus one viewer's panel."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine import HOME, Effect, Roll, places
from games.matches.models import Status
from games.matches.snapshot import Player, Snapshot
from games.web.presenters import board, narration

MOVES_LISTED = 8


class Seat(NamedTuple):
    player: Player
    home: int
    resigned: bool
    place: int | None


class _Shared(NamedTuple):
    html: SafeString
    ranking: list[Seat]
    last_roll: Roll | None
    last_line: narration.Line | None
    extra_roll: bool


def render(match: Snapshot, user_id: int | None) -> SafeString:
    state = match.log.state
    me = match.player(user_id)
    playing = match.status == Status.PLAYING
    my_turn = playing and me is not None and me.color == state.turn
    context = {
        "match": match,
        "state": state,
        "shared": _shared(match, get_language()),
        "user_id": user_id,
        "me": me,
        "is_host": user_id == match.host_id,
        "host": match.player(match.host_id),
        "free_seats": range(match.seat_count - len(match.players)),
        "on_turn": state.turn and match.names.get(state.turn),
        "my_turn": my_turn,
        "still_in": playing and me is not None and me.color not in state.resigned,
        "choices": narration.choices(state) if my_turn else [],
    }
    return render_to_string("match/table.html", context)


# Sockets render on the event loop, one at a time, so the first to miss fills this for the rest.
@lru_cache(maxsize=512)
def _shared(match: Snapshot, language: str) -> _Shared:
    state, recent = match.log.state, match.log.recent
    final = places(state) or {}
    seats = [
        Seat(player, state.pawns_of(color).count(HOME), color in state.resigned, final.get(color))
        for player in match.players
        if (color := player.color)
    ]
    lines = narration.story(recent, match.names)[:MOVES_LISTED]
    rolls = [played.event for played in recent if isinstance(played.event, Roll)]
    context = {
        "match": match,
        "state": state,
        "board": board.draw(state),
        "seats": seats,
        "lines": lines,
    }
    return _Shared(
        html=render_to_string("match/shared.html", context),
        ranking=sorted(seats, key=lambda seat: seat.place or 0),
        last_roll=rolls[-1] if rolls else None,
        last_line=lines[0] if lines else None,
        extra_roll=any(Effect.EXTRA_ROLL in played.step.effects for played in recent[-1:]),
    )
