"""What a table that is waiting shows: its seats round a picture, and its terms in a few words."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.board import SEATING
from games.engine.rules import for_seats
from games.lobby import duration
from games.matches import colors, options, sizing
from games.matches.choices import Preset, SeatColor, Wish
from games.matches.players import TEAM_BADGES, Player
from games.matches.snapshot import Snapshot
from games.web.board import rulebook
from games.web.table import naming

_NO_TEAMS = [("", "", "")] * 2


class Place(NamedTuple):
    position: int
    corner: int  # clockwise from the bottom left
    team: str  # empty without teams
    team_badge: str
    team_name: str
    player: Player | None


def context(match: Snapshot, user_id: int | None, is_host: bool) -> dict[str, Any]:
    me, hand = match.player(user_id), match.hand(user_id) if user_id else []
    seated, teams = {player.position: player for player in match.players}, match.rules.teams
    free = [at for at in range(match.seat_count) if at not in seated]
    # A newcomer can see their place already, if it is the last.
    mine = me.position if me else free[0] if len(free) == 1 and not (hand or is_host) else None
    bots = sum(player.bot is not None for player in match.players)
    names = (_("Team Fire"), _("Team Water"))
    labels = [*zip(("fire", "water"), TEAM_BADGES, names, strict=True)] if teams else _NO_TEAMS
    usual, arms = SEATING[match.seat_count], match.rules.board.colors
    # Theirs is then bottom left, as in the match. Not so for one who can still change seats.
    first = arms.index(usual[mine]) if mine is not None and not me else 0
    must_answer = any(player.invited for player in hand)
    known = {"amendments": match.amendments} if match.amendments else {}
    can_change = is_host and match.is_changeable
    can_resize = is_host and (match.is_changeable or not match.is_rematch)
    is_enough = len(seated) >= sizing.fewest_seats(match.rules)
    return {
        "must_answer": must_answer,
        "is_strict": match.is_rematch and not match.is_changeable,
        # In a rematch a seat says only who rolls first, and that goes by turns.
        "chooses_seats": match.is_changeable and teams if match.is_rematch else len(usual) > 2,
        "join": reverse("join", args=[match.code], query=known),
        "has_seat": bool(hand),
        # They have seen the terms, unless a rematch may have changed them.
        "has_chosen": bool(hand) and not (match.is_rematch or must_answer),
        "can_change": can_change,
        "can_start": can_resize and is_enough and not any(p.invited for p in match.players),
        "would_lose_colors": can_resize and is_enough and not _colors_fit_as_seated(match),
        "can_add_seat": can_resize
        and not match.is_rematch
        and match.seat_count < sizing.most_seats(match.rules),
        # The last to come would have no time to choose at the table.
        "palettes": [(one, _palette(match, one.position)) for one in hand]
        or ([(None, _palette(match, mine))] if mine is not None else []),
        "bench": sorted(match.spectators.values(), key=lambda one: one.wish != Wish.ASKING)
        if can_change
        else [],
        "host_name": _host_name(match),
        "places": [
            Place(at, (arms.index(color) - first) % len(arms), *labels[at % 2], seated.get(at))
            for at, color in enumerate(usual)
        ],
        "partner": seated.get((mine + 2) % match.seat_count)
        if teams and mine is not None
        else None,
        "mine": mine,
        "rules_name": rulebook.name(match.rules),
        # A preset's name says enough, and the rules are in full further down.
        "changes": options.in_brief(match.rules) if Preset.of(match.rules) == Preset.CUSTOM else [],
        "minutes": duration.minutes(match.rules, match.seat_count, bots),
        "free_seats": range(match.seat_count - len(match.players)),
    }


def _colors_fit_as_seated(match: Snapshot) -> bool:
    """Whether every chosen color would hold if the match began without its free seats."""
    seated = sorted(match.players, key=lambda one: one.position)
    wishes = {at: one.chosen_color for at, one in enumerate(seated) if one.chosen_color}
    rules = for_seats(match.rules, len(seated))
    return colors.are_possible(rules, len(seated), wishes, match.stakes)


def _palette(match: Snapshot, position: int) -> list[tuple[str, str, bool]]:
    """Each color, its name, and whether this seat could have it."""
    wishes = {one.position: one.chosen_color for one in match.players if one.chosen_color}
    return [
        (
            color,
            str(SeatColor(color).label),
            colors.are_possible(
                match.rules, match.seat_count, wishes | {position: color}, match.stakes
            ),
        )
        for color in match.rules.board.colors
    ]


def _host_name(match: Snapshot) -> str:
    """Empty if they sit a rematch out, and are not watching."""
    if host := match.player(match.host_id):
        return naming.in_a_sentence(host, match.players)
    watching = match.spectators.get(match.host_id)
    return watching.name if watching else ""
