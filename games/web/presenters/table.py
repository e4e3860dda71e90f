"""The part of a match page that is pushed: drawn once for everyone, plus one viewer's panel."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine import HOME, Effect, Move, Roll, places
from games.matches import absence, schedule, timing
from games.matches.choices import BotLevel, SeatColor, Stakes
from games.matches.log import Played
from games.matches.snapshot import Player, Snapshot
from games.ratings import careers
from games.ratings.models import RatingChange
from games.web.presenters import board, countdown, hints, narration, position, rulebook

MOVES_LISTED = 8


class Seat(NamedTuple):
    player: Player
    home: int
    resigned: bool
    place: int | None
    last_die: int | None


class Shared(NamedTuple):
    html: SafeString
    last_roll: Roll | None
    last_line: narration.Line | None
    extra_roll: bool
    announcement: str


def rating_changes(match: Snapshot) -> dict[int, RatingChange]:
    """Not a part of the snapshot, since voiding an earlier match changes them."""
    rated = match.settled and match.stakes == Stakes.RATED
    return careers.changes_at(player.seat_id for player in match.players if rated)


def results(
    match: Snapshot, changes: dict[int, RatingChange]
) -> list[tuple[int, Player, RatingChange | None]]:
    """By place, once the match has finished."""
    final = places(match.log.state) or {}
    placed = [
        (final[p.color], p, changes.get(p.seat_id)) for p in match.players if p.color in final
    ]
    return sorted(placed, key=itemgetter(0))


def render(
    match: Snapshot, user_id: int | None, changes: dict[int, RatingChange] | None = None
) -> SafeString:
    """Makes no query."""
    shared = _drawn_once(match, get_language())
    on_turn, me = match.on_turn, match.player(user_id)
    hand = match.hand(user_id) if on_turn else []
    away = [player for player in hand if player.away_since]
    my_turn = on_turn in hand and on_turn not in away
    # The last person's stand-in would have nothing to do, since the match then waits.
    present = [player for player in match.people if not player.away_since]
    context = {
        "match": match,
        "state": match.log.state,
        "shared": shared,
        "results": results(match, changes or {}),
        "stakes": rulebook.stakes_in_words(match),
        "to_forfeit": timing.ALLOWANCES[match.clock].to_forfeit.seconds // 60,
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
def _drawn_once(match: Snapshot, language: str) -> Shared:
    return draw(match, "match/shared.html")


def draw(match: Snapshot, template: str) -> Shared:
    """What is the same for every viewer."""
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
    return Shared(
        html=render_to_string(template, context),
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
