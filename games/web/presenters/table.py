"""The part of a match page that is pushed: drawn once for everyone, plus one viewer's panel."""

from operator import itemgetter
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine import HOME, Color, Effect, Move, Roll, Rules, places
from games.matches import absence, schedule, timing
from games.matches.choices import BotLevel, Clock, SeatColor, Stakes
from games.matches.log import Played
from games.matches.snapshot import Player, Snapshot
from games.ratings import careers
from games.ratings.models import RatingChange
from games.web.presenters import board, countdown, hints, narration, position, pushed, rulebook

MOVES_LISTED = 8


class Seat(NamedTuple):
    player: Player
    home: int
    resigned: bool
    place: int | None
    last_die: int | None


class Shared(NamedTuple):
    html: SafeString
    terms: str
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
    context = {
        "match": match,
        "shared": _drawn_once(match),
        "now": countdown.milliseconds(timezone.now()),
        "user_id": user_id,
        "on_turn": match.on_turn,
        "me": match.player(user_id),
        "is_host": user_id == match.host_id and not match.is_rematch,
    }
    if match.on_turn:
        return pushed.render("table", context | _in_play(match, user_id))
    context |= {
        "results": results(match, changes or {}),
        "stakes": rulebook.stakes_in_words(match),
        "host": match.player(match.host_id),
        "free_seats": range(match.seat_count - len(match.players)),
        "invited": [player for player in match.players if player.invited],
        "bot_levels": BotLevel.choices,
    }
    panel = render_to_string(f"match/panels/{match.status}.html", context)
    return pushed.render("table", context | {"panel": panel})


def _in_play(match: Snapshot, user_id: int | None) -> dict[str, Any]:
    on_turn, hand = match.on_turn, match.hand(user_id)
    away = [player for player in hand if player.away_since]
    my_turn = on_turn in hand and on_turn not in away
    # The last person's stand-in would have nothing to do, since the match then waits.
    present = [player for player in match.people if not player.away_since]
    return {
        "state": match.log.state,
        "paused": schedule.is_paused(match),
        "countdown": countdown.for_viewer(match, hand),
        "to_forfeit": timing.ALLOWANCES[match.clock].to_forfeit.seconds // 60,
        "hand": hand,
        "away": away,
        "can_hand_over": tuple(absence.can_hand_over(match, user_id) if len(present) > 1 else ()),
        "my_turn": my_turn,
        "hints": hints.for_last_roll(match.log.recent, {p.color: p.name for p in hand if p.color}),
        "choices": narration.choices(match.log) if my_turn else [],
    }


# Sockets render on the event loop, one at a time, so the first to miss fills this for the rest.
@pushed.remembered(128)
def _drawn_once(match: Snapshot) -> Shared:
    shared = draw(match)
    final = places(match.log.state) or {}
    score = [(p, p.earlier_wins + (final.get(p.color) == 1)) for p in match.players if p.color]
    cards = pushed.render("cards", {"match": match, "score": score})
    if match.revealed_secret:
        cards += render_to_string("dice/proof.html", {"match": match})
    return shared._replace(html=shared.html + cards)


@pushed.remembered(128)
def _terms(stakes: Stakes, rules: Rules, clock: Clock) -> str:
    names = {"stakes": stakes.label, "rules": rulebook.name(rules), "clock": clock.label}
    return _("%(stakes)s · %(rules)s rules, %(clock)s clock") % names


@pushed.remembered(16)
def _color_name(color: Color) -> str:
    return str(SeatColor(color).label)


def draw(match: Snapshot) -> Shared:
    """The position, which is the same for every viewer."""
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
    lines = narration.story(recent, match.names, bots, MOVES_LISTED)
    rolls = [played.event for played in recent if isinstance(played.event, Roll)]
    routes = [board.route(state, pawn, state.die) for pawn in match.log.choices if state.die]
    context = {
        "match": match,
        "board": board.draw(state, routes, recent[-1] if recent else None).svg(),
        "on_turn": match.on_turn,
        "position": [
            (player, _color_name(color), position.in_words(state, color))
            for player in match.players
            if (color := player.color)
        ],
        "cue": _cue(recent[-1]) if recent else "",
        "surprises": hints.surprises(recent[-3:]),
        "seats": seats,
        "lines": lines,
    }
    return Shared(
        html=pushed.render("position", context),
        terms=_terms(match.stakes, match.rules, match.clock),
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
