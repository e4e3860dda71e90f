"""A finished match's places, and what decided them."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.engine import HOME, YARD, Color, Stop, places
from games.engine.standing import is_tied
from games.matches.models import shown_place
from games.matches.players import Player
from games.matches.score import counts_as_no_win
from games.matches.snapshot import Snapshot
from games.ratings.models import RatingChange
from games.web.board import narration
from games.web.table import naming


class Result(NamedTuple):
    place: int
    player: Player
    change: RatingChange | None
    left: bool  # by resigning or forfeiting
    finished: bool  # while others played on, and so with no pawns left on the board to measure
    home: int
    progress: int  # in squares, of which coming out of the yard is the first
    longest_holder: Player


def context(match: Snapshot, me: Player | None, changes: dict[int, RatingChange]) -> dict[str, Any]:
    """For table/places.html and the heading above it. Empty until the match has finished."""
    if not (results := _by_place(match, changes)):
        return {}
    if me and any(player.is_guest and player.owner_id == me.user_id for player in match.players):
        me = None  # several people read this screen, so none of them is "you"
    sides = _sides(match, results)
    sides = [sorted(side, key=lambda one: one.player != me) for side in sides]
    return {
        "results": results,
        "you": me,
        "why_stopped": narration.announcement(match.log.recent, match.names)
        if isinstance(match.log.last_event, Stop)
        else "",
        "decided_by": _decided_by(match),
        "outcome": announcement(match),
        "headline": _headline(match, me),
        "counts_as_no_win": counts_as_no_win(match),
        "has_lost": me is not None and not _has_won(match, me),
        "goal": match.rules.pawns_to_win * len(sides[0]),
        "sides": [(side, sum(one.home for one in side)) for side in sides],
        "winning_team": _winning_team(match, me),
        "accuracies": _accuracies(results, me),
        "podium": _podium([one for side in sides for one in side]),
    }


def _sides(match: Snapshot, results: list[Result]) -> list[list[Result]]:
    sides = dict.fromkeys(tuple(match.side_of(one.player)) for one in results)
    return [[one for one in results if one.player in side] for side in sides]


def _accuracies(results: list[Result], me: Player | None) -> list[Result]:
    """Three or more figures would bury a player's own. The rest are folded away."""
    known = [one for one in results if one.player.accuracy is not None]
    own = [one for one in known if me and one.player.seat_id == me.seat_id]
    return own if own and len(results) > 2 else known


def was_cut_short(match: Snapshot) -> bool:
    return isinstance(match.log.last_event, Stop) and counts_as_no_win(match)


def _has_won(match: Snapshot, player: Player) -> bool:
    return any(winner.seat_id == player.seat_id for winner in match.winners)


def _winning_team(match: Snapshot, me: Player | None) -> str:
    """Under "You win!", which does not name the partner."""
    partner = match.partner_of(me) if me else None
    if not (partner and _has_won(match, partner)) or is_tied(match.log.state):
        return ""
    return f"{partner.team_badge} " + _("You and %(name)s") % {"name": partner.name}


def _podium(results: list[Result]) -> list[tuple[Color | None, int, int]]:
    """Each pawn of table/triumph.html: its color, its place, and how far from the cup it stands."""
    beside, below = iter((-76, 76)), iter((-148, 148))
    if sum(one.place == 1 for one in results) > 2:
        beside, below = iter((-76, 76, -138, 138, -107, 107)), iter(())
    stands = [(one, next(beside if one.place == 1 else below, None)) for one in results]
    return [(one.player.color, one.place, x) for one, x in stands if x]


def announcement(match: Snapshot) -> str:
    if was_cut_short(match):
        return _("Finished early")
    if is_tied(match.log.state):
        return _("First place is shared")
    names = [player.name for player in match.winners]
    if len(names) == 2:
        return _("The winners are %(one)s and %(other)s.") % {"one": names[0], "other": names[1]}
    return _("The winner is %(name)s.") % {"name": names[0]} if names else ""


def _headline(match: Snapshot, me: Player | None) -> str:
    if was_cut_short(match):
        return _("Finished early")
    if is_tied(match.log.state):
        return _("First place is shared")
    if me and _has_won(match, me):
        return _("You win!")
    names = [naming.in_a_sentence(player, match.players) for player in match.winners]
    if len(names) == 2:
        return _("%(one)s and %(other)s win") % {"one": names[0], "other": names[1]}
    return _("%(name)s wins") % {"name": names[0]}


def _by_place(match: Snapshot, changes: dict[int, RatingChange]) -> list[Result]:
    state = match.log.state
    final = places(state) or {}
    results = [
        Result(
            place=shown_place(final[player.color], teams=match.rules.teams),
            player=player,
            change=changes.get(player.seat_id),
            left=player.color in state.resigned,
            finished=player.color in state.finished,
            home=state.pawns_of(player.color).count(HOME),
            progress=sum(max(pawn - YARD, 0) for pawn in state.pawns_of(player.color)),
            longest_holder=player.longest_holder(match.log.length),
        )
        for player in match.players
        if player.color in final
    ]
    return sorted(results, key=lambda result: result.place)


def _decided_by(match: Snapshot) -> list[str]:
    """The rules that ordered the players."""
    state = match.log.state
    by_pawns = _("Places go by pawns home, then by squares travelled.")
    is_stopped = isinstance(match.log.last_event, Stop)
    if match.rules.teams and not is_stopped:
        return [_("When one partner leaves, the team loses.")] if state.resigned else []
    stayed = len(state.colors) - len(state.resigned)
    if state.finished:
        sentences = [_("Places go by who finished first."), *[by_pawns] * is_stopped]
    elif stayed > 1:
        sentences = [by_pawns]
    else:
        sentences = [_("The last player left wins.")]
    if len(state.colors) > max(stayed, 2):
        sentences.append(_("Whoever leaves is placed below all who stay longer."))
    return sentences
