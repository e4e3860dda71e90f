"""The regions of a table that differ between viewers: what each is told, and may do."""

from typing import NamedTuple

from django.utils.translation import ngettext

from games.engine import Effect
from games.matches import agreement, forfeits, friendly, length, schedule
from games.matches.choices import Question, Stakes, Status
from games.matches.players import Player
from games.matches.snapshot import Snapshot
from games.web.board import countdown, hints, labels, shapes
from games.web.board.jinja import macros
from games.web.board.labels import Choice
from games.web.board.regions import Region, Regions
from games.web.board.stage import Stage
from games.web.board.words import gettext as _
from games.web.table import prompts
from games.web.table.viewer import Role, Viewer


class Cost(NamedTuple):
    """What resigning would lose, besides the match."""

    partner: bool
    rating: bool
    tournament: bool


def by_role(match: Snapshot, stage: Stage, role: Role) -> Regions:
    """For a match in play. Only whoever acts is shown which pawns can move, and where to."""
    draw, log, on_turn = macros("table/panel"), match.log, match.on_turn
    assert on_turn is not None
    board, choices, prompt = stage.board, None, ""
    if role.acts:
        choices = labels.choices(log)
        prompt = _prompt(on_turn, stage, choices)
        controls: Region = (draw.buttons, log.seq, choices, stage.last_roll)
        if log.state.die:
            routes = [shapes.route(log.state, choice.pawn, log.state.die) for choice in choices]
            board = shapes.draw(log.state, routes).regions()
    else:
        awaited = on_turn.seat_id, on_turn.color, _name_on_turn(stage)
        controls = (draw.waiting, match.code, role.name, *awaited, stage.last_roll)
    since = role.away_since
    left = countdown.until_forfeit(match, since) if since else countdown.of(match)
    words = *_words(match, stage, role, choices), _name_on_turn(stage)
    return board | {
        "announcement": (draw.announcement, stage.announcement, prompt),
        "status": (draw.status, *words, left, bool(since)),
        "controls": controls,
    }


def own(match: Snapshot, stage: Stage, viewer: Viewer) -> Regions:
    draw, state, hand = macros("table/panel"), match.log.state, viewer.hand
    colors = [player.color for player in hand if player.color]
    moving = state.moved_by(state.turn) if state.turn and viewer.role.acts else None
    is_choosing = bool(moving and state.die)
    # It stands until they act again, since they may not have been looking.
    late = next((p.color for p in hand if p.missed_turns and not p.away_since), None)
    trouble = None if late and not is_choosing else hints.trouble(match.log.recent, colors)
    # Whose pawns the panel names by number, which the board must then show.
    numbered = moving if is_choosing else trouble and trouble.moving
    is_arranging = match.status == Status.WAITING and is_host(match, viewer)  # perhaps with no seat
    classes = {
        match.status: True,
        match.stakes: True,
        f"my-turn {moving}": moving,
        f"numbered-{numbered}": numbered,
        "seated": hand or (viewer.me and not viewer.me.invited) or is_arranging,
        "binding": match.binding,
        "visiting": not viewer.user_id,
        "hosting": is_host(match, viewer),
        "has-room": len(match.players) < match.seat_count,
        "stays-rated": is_arranging and _stays_rated(match),
        "in-play": hand,
    }
    named = " ".join([name for name, applies in classes.items() if applies])
    found: Regions = {"viewpoint": (draw.viewpoint, named, countdown.allowance(match, hand))}
    if match.on_turn:
        whose = trouble.color if trouble else late
        name = stage.names[whose] if whose and len(hand) > 1 else ""
        found["why"] = (draw.why, trouble, bool(late), name, _has_new_dice(match))
        found |= prompts.regions(match, viewer)
    return found | _of_a_player(match, viewer) if hand else found


def _of_a_player(match: Snapshot, viewer: Viewer) -> Regions:
    draw, hand, is_friendly = macros("table/choices"), viewer.hand, not match.binding
    questions = [one.value for one in Question if agreement.can_be_asked(match, one)]
    seats = match.code, viewer.me, hand, viewer.can_stand_in_for, questions
    is_acting_host = is_friendly and viewer.user_id == friendly.acting_host(match)
    take_backs = match.allows_taking_back if is_acting_host else None
    takers = match.spectators, len(match.people) > 1
    return {
        "take-back": (draw.take_back, friendly.may_take_back(match) in hand and match.log.seq),
        "options": (draw.options, *seats, take_backs, match.stakes, match.rules, match.clock),
        "leaving": (draw.leaving, *seats, is_friendly and takers, _cost(match, viewer)),
    }


def is_host(match: Snapshot, viewer: Viewer) -> bool:
    return viewer.user_id == match.host_id and (match.is_changeable or not match.is_rematch)


def _stays_rated(match: Snapshot) -> bool:
    """Whether a stranger has sat down for a rated match, which a bot or a guest would spoil."""
    has_company = sum(not player.invited for player in match.players) > 1
    return match.stakes == Stakes.RATED and match.among_strangers and has_company


def _has_new_dice(match: Snapshot) -> bool:
    """For about two rounds after a restore, however long its players take to come back."""
    retired = match.retired_dice
    return bool(retired) and match.log.rolls < retired[-1].rolls + 2 * match.seat_count


def _name_on_turn(stage: Stage) -> str:
    assert stage.log.state.turn is not None
    return stage.names[stage.log.state.turn]


def _rolls_again(match: Snapshot) -> bool:
    return any(Effect.EXTRA_ROLL in played.step.effects for played in match.log.recent[-1:])


def _words(
    match: Snapshot, stage: Stage, role: Role, choices: list[Choice] | None
) -> tuple[str, str]:
    """The heading and the hint under it. `choices` is None unless the viewer is on turn."""
    if match.paused_at:
        return _("Paused"), _("The clocks have stopped, for up to 30 days.")
    if role.away_since and match.binding:
        return _("You are away"), _("Come back now, or you lose.")
    if schedule.is_deserted(match):
        return _("Paused"), _("With every person away, the match waits.")
    if role.away_since:
        return _("You are away"), _("A bot is playing for you.")
    state, alone = match.log.state, role.name == "acting"
    assert state.turn is not None
    facts = {"name": _name_on_turn(stage), "die": state.die, "try": state.tries + 1}
    if choices and len(choices) > 1 and alone:
        heading = _("Pick a pawn")
    elif choices:
        heading = _("You rolled a %(die)d") if alone else _("%(name)s rolled a %(die)d")
    elif not state.die and state.has_tries(state.turn):
        heading = _("Your turn: try %(try)d of 3") if alone else _("%(name)s: try %(try)d of 3")
    elif _rolls_again(match):
        heading = _("Your turn again") if alone else _("%(name)s’s turn again")
    else:
        heading = _("Your turn") if alone else _("%(name)s’s turn")
    return heading % facts, _hint(match, stage, choices, alone=alone)


def _hint(match: Snapshot, stage: Stage, choices: list[Choice] | None, *, alone: bool) -> str:
    state = match.log.state
    assert state.turn is not None
    owner = state.moved_by(state.turn)
    facts = {"name": stage.names[state.turn], "die": state.die, "partner": stage.names[owner]}
    if awaited := forfeits.awaited(match):
        hint = _("Waiting for %(name)s to come back.") % {"name": awaited.name}
    elif match.log.retries and state.die and choices is None:
        hint = _("%(name)s took a move back.") % facts
    elif match.log.clock_has_the_turn:
        hint = _("Time ran out, so the site plays this turn.")
    elif length.is_nearly_up(match.log):
        left = length.rolls_left(match.log)
        hint = ngettext(
            "The match stops in %(count)d roll.", "The match stops in %(count)d rolls.", left
        ) % {"count": left}
    elif choices is not None and owner != state.turn:
        hint = _("Your pawns are home, so you move %(partner)s’s.") % facts
    elif choices and len(choices) == 1:
        hint = _("The only move plays itself.")
    elif choices:
        hint = "" if alone else _("Pick a pawn.")
    elif state.die:
        hint = _("%(name)s rolled a %(die)d.") % facts
    elif told := stage.last_told:
        # The board shows a move. What it cannot show is why there was none.
        hint = f"{told.name}: {told.brief}" if told.rule or not told.die else ""
    else:
        hint = _("The match has begun.")
    return hint


def _cost(match: Snapshot, viewer: Viewer) -> Cost:
    # The result is rated once any of its losers has rolled.
    has_begun = match.seat_count > 2 or viewer.hand[0].color in match.log.rolled
    is_rated = match.stakes == Stakes.RATED and has_begun
    return Cost(match.rules.teams, is_rated, bool(match.tournament_code))


def _prompt(on_turn: Player, stage: Stage, choices: list[Choice]) -> str:
    if len(choices) > 1:
        option = _("Pawn %(number)d: %(what)s.")
        return " ".join(option % {"number": c.pawn + 1, "what": c.text} for c in choices)
    if choices:
        return ""
    if on_turn.is_guest:
        return _("It is %(name)s’s turn.") % {"name": _name_on_turn(stage)}
    return _("It is your turn.")
