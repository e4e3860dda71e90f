"""The part of a match page that is pushed: drawn once for everyone, plus one viewer's panel."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine import HOME, Effect, Move, Roll, places
from games.matches import absence, schedule
from games.matches.choices import BotLevel, SeatColor
from games.matches.log import Played
from games.matches.snapshot import Player, Snapshot
from games.web.presenters import board, countdown, hints, narration, position, rulebook

MOVES_LISTED = 8


class Seat(NamedTuple):
    player: Player
    home: int
    resigned: bool
    place: int | None
    last_die: int | None


class _Shared(NamedTuple):
    html: SafeString
    ranking: list[Seat]
    last_roll: Roll | None
    last_line: narration.Line | None
    extra_roll: bool
    announcement: str


def render(match: Snapshot, user_id: int | None) -> SafeString:
    on_turn, me = match.on_turn, match.player(user_id)
    hand = match.hand(user_id) if on_turn else []
    away = [player for player in hand if player.away_since]
    my_turn = on_turn in hand and on_turn not in away
    # The last person's stand-in would have nothing to do, since the match then waits.
    present = [player for player in match.people if not player.away_since]
    context = {
        "match": match,
        "state": match.log.state,
        "shared": _shared(match, get_language()),
        "now": countdown.milliseconds(timezone.now()),
        "user_id": user_id,
        "me": me,
        "is_host": user_id == match.host_id and not match.is_rematch,
        "host": match.player(match.host_id),
        "free_seats": range(match.seat_count - len(match.players)),
        "invited": [player for player in match.players if player.invited],
        "bot_levels": BotLevel.choices,
        "on_turn": on_turn,
        "paused": schedule.is_paused(match),
        "countdown": countdown.for_viewer(match, hand),
        "hand": hand,
        "away": away,
        "can_hand_over": absence.can_hand_over(match, user_id) if len(present) > 1 else [],
        "my_turn": my_turn,
        "rules_name": rulebook.name(match.rules),
        "hints": hints.for_last_roll(match.log.recent, {p.color: p.name for p in hand if p.color}),
        "choices": narration.choices(match.log) if my_turn else [],
    }
    return render_to_string("match/table.html", context)


# Sockets render on the event loop, one at a time, so the first to miss fills this for the rest.
@lru_cache(maxsize=512)
def _shared(match: Snapshot, language: str) -> _Shared:
    state, recent = match.log.state, match.log.recent
    final = places(state) or {}
    seats = [
        Seat(
            player,
            state.pawns_of(color).count(HOME),
            color in state.resigned,
            final.get(color),
            match.log.last_dice.get(color),
        )
        for player in match.players
        if (color := player.color)
    ]
    bots = {player.color for player in match.players if player.bot and player.color}
    lines = narration.story(recent, match.names, bots)[:MOVES_LISTED]
    rolls = [played.event for played in recent if isinstance(played.event, Roll)]
    routes = [board.route(state, pawn, state.die) for pawn in match.log.choices if state.die]
    context = {
        "match": match,
        "board": board.draw(state, routes, recent[-1] if recent else None),
        "position": [
            (player, SeatColor(color).label, position.in_words(state, color))
            for player in match.players
            if (color := player.color)
        ],
        "cue": _cue(recent[-1]) if recent else "",
        "surprises": hints.surprises(recent[-3:]),
        "seats": seats,
        "score": [(s.player, s.player.earlier_wins + (s.place == 1)) for s in seats],
        "lines": lines,
    }
    return _Shared(
        html=render_to_string("match/shared.html", context),
        ranking=sorted(seats, key=lambda seat: seat.place or 0),
        last_roll=rolls[-1] if rolls else None,
        last_line=lines[0] if lines else None,
        extra_roll=any(Effect.EXTRA_ROLL in played.step.effects for played in recent[-1:]),
        announcement=narration.announcement(recent, match.names),
    )


def _cue(played: Played) -> str:
    """A word for what has just happened, by which the page picks a sound."""
    if isinstance(played.event, Move):
        loud = (Effect.CAPTURE, Effect.HOME)
        return next((effect.value for effect in loud if effect in played.step.effects), "move")
    return "roll" if isinstance(played.event, Roll) else ""
