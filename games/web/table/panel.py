"""What one viewer is told, and may do, while a match is in play."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import ngettext

from games.engine import Color, Effect, Rules
from games.matches import absence, forfeits, length, schedule
from games.matches.choices import Clock, Stakes
from games.matches.snapshot import Player, Snapshot
from games.web.board import countdown, hints, narration, parts, rulebook, stage
from games.web.board.narration import Choice
from games.web.board.parts import gettext as _
from games.web.board.parts import per_language
from games.web.board.stage import Stage

_status = parts.part("table/panel_parts", "status", 0)
_buttons = parts.part("table/panel_parts", "buttons", 2048)
_waiting = parts.part("table/panel_parts", "waiting", 4096)
_why = parts.part("table/panel_parts", "why")
_options = parts.part("table/panel_parts", "options", 2048)


class Viewer(NamedTuple):
    is_logged_in: bool
    me: Player | None
    hand: tuple[Player, ...] = ()  # the seats that they play
    away: tuple[Player, ...] = ()  # those of them that a stand-in has
    can_hand_over: tuple[Player, ...] = ()

    @classmethod
    def of(cls, match: Snapshot, user_id: int | None) -> "Viewer":
        if match.on_turn is None:
            return cls(user_id is not None, match.player(user_id))
        hand = match.hand(user_id)
        # The last person's stand-in would have nothing to do, since the match then waits.
        present = [player for player in match.people if not player.away_since]
        return cls(
            user_id is not None,
            match.player(user_id),
            tuple(hand),
            tuple(player for player in hand if player.away_since),
            tuple(absence.can_hand_over(match, user_id) if len(present) > 1 else ()),
        )

    @property
    def is_away(self) -> bool:
        return bool(self.away) and self.away == self.hand


class Cost(NamedTuple):
    """What resigning would lose, besides the match."""

    partner: bool
    rating: bool
    tournament: bool


class Panel(NamedTuple):
    status: str
    controls: str = ""
    why: str = ""
    options: str = ""
    prompt: str = ""  # for a screen reader
    my_turn: bool = False
    numbered: Color | None = None  # whose pawns it names by number, which the board must then show


def draw(match: Snapshot, viewer: Viewer) -> Panel:
    on_turn = match.on_turn
    assert on_turn is not None
    last_roll = stage.with_cards(match).last_roll
    my_turn = on_turn in viewer.hand and not on_turn.away_since
    choices = narration.choices(match.log) if my_turn else []
    if my_turn or viewer.is_away:
        status = _draw_status(match, viewer, choices if my_turn else None)
    else:
        status = _onlookers_status(match)
    if my_turn:
        controls = _buttons(match.log.seq, tuple(choices), last_roll)
    else:
        has_finished = viewer.me is not None and viewer.me.color in match.log.state.finished
        controls = _waiting(match.code, viewer, on_turn, has_finished, last_roll)
    names = {player.color: player.name for player in viewer.hand if player.color}
    missed = _missed(viewer)
    reasons = [] if missed and not choices else hints.for_last_roll(match.log.recent, names)
    terms = _terms(match.stakes, match.rules, match.clock)
    return Panel(
        status=status,
        controls=controls,
        why=_why(tuple(reasons or missed)),
        options=_options(match.code, viewer, _cost(match, viewer), terms) if viewer.hand else "",
        prompt=_prompt(on_turn, choices) if my_turn else "",
        my_turn=my_turn,
        numbered=_last_rolled_for(match, names) if choices or reasons else None,
    )


def _missed(viewer: Viewer) -> list[hints.Hint]:
    """It stands until they act again, since they may not have been looking."""
    late = next((p for p in viewer.hand if p.missed_turns and not p.away_since), None)
    if late is None:
        return []
    if len(viewer.hand) > 1:
        text = _("%(name)s’s time ran out, so the site played that turn.") % {"name": late.name}
        return [hints.Hint(text)]
    return [hints.Hint(_("Your time ran out, so the site played that turn."))]


def _last_rolled_for(match: Snapshot, colors: Collection[Color]) -> Color | None:
    """On a shared device that need not be whoever is on turn, and in teams it may be a partner."""
    roll = hints.last_roll(match.log.recent, colors)
    return roll.before.moved_by(roll.before.turn) if roll and roll.before.turn else None


def _draw_status(match: Snapshot, viewer: Viewer, choices: list[Choice] | None) -> str:
    shared = stage.with_cards(match)
    words = _words(match, shared, viewer, choices)
    return _status(*words, countdown.for_viewer(match, viewer.hand), viewer.is_away)


def _rolls_again(match: Snapshot) -> bool:
    return any(Effect.EXTRA_ROLL in played.step.effects for played in match.log.recent[-1:])


@per_language(128)
def _onlookers_status(match: Snapshot) -> str:
    return _draw_status(match, Viewer(False, None), None)


def _words(
    match: Snapshot, shared: Stage, viewer: Viewer, choices: list[Choice] | None
) -> tuple[str, str]:
    """The heading and the hint under it. `choices` is None unless the viewer is on turn."""
    if viewer.is_away and match.binding:
        return _("You are away"), _("Come back now, or you lose.")
    if schedule.is_paused(match):
        return _("Paused"), _("With every person away, the match waits.")
    if viewer.is_away:
        return _("You are away"), _("A bot is playing for you.")
    assert match.on_turn is not None
    state, color = match.log.state, match.on_turn.color
    assert color is not None
    facts = {"name": match.on_turn.name, "die": state.die, "try": state.tries + 1}
    alone = choices is not None and not match.on_turn.is_guest and len(viewer.hand) == 1
    if choices and len(choices) > 1 and alone:
        heading = _("Pick a pawn")
    elif choices:
        heading = _("You rolled a %(die)d") if alone else _("%(name)s rolled a %(die)d")
    elif not state.die and state.has_tries(color):
        heading = _("Your turn: try %(try)d of 3") if alone else _("%(name)s: try %(try)d of 3")
    elif _rolls_again(match):
        heading = _("Your turn again") if alone else _("%(name)s’s turn again")
    else:
        heading = _("Your turn") if alone else _("%(name)s’s turn")
    return heading % facts, _hint(match, shared, choices, alone=alone)


def _hint(match: Snapshot, shared: Stage, choices: list[Choice] | None, *, alone: bool) -> str:
    state = match.log.state
    assert state.turn is not None
    owner = state.moved_by(state.turn)
    facts = {"name": match.names[state.turn], "die": state.die, "partner": match.names[owner]}
    if awaited := forfeits.awaited(match):
        hint = _("Waiting for %(name)s to come back.") % {"name": awaited.name}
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
    elif line := shared.last_line:
        # The board shows a move. What it cannot show is why there was none.
        hint = f"{line.name}: {line.brief}" if line.rule or not line.die else ""
    else:
        hint = _("The match has begun. Red rolls first.")
    return hint


def _cost(match: Snapshot, viewer: Viewer) -> Cost:
    # The result is rated once any of its losers has rolled.
    has_begun = match.seat_count > 2 or viewer.hand[0].color in match.log.rolled
    is_rated = match.stakes == Stakes.RATED and has_begun
    return Cost(match.rules.teams, is_rated, bool(match.tournament_code))


def _prompt(on_turn: Player, choices: list[Choice]) -> str:
    if len(choices) > 1:
        option = _("Pawn %(number)d: %(what)s.")
        return " ".join(option % {"number": c.pawn + 1, "what": c.text} for c in choices)
    if choices:
        return ""
    if on_turn.is_guest:
        return _("It is %(name)s’s turn.") % {"name": on_turn.name}
    return _("It is your turn.")


@per_language(128)
def _terms(stakes: Stakes, rules: Rules, clock: Clock) -> str:
    names = {"stakes": stakes.label, "rules": rulebook.name(rules), "clock": clock.label}
    terms = _("%(stakes)s · %(rules)s rules, %(clock)s clock") % names
    return terms + " · " + _("Play on") if rules.play_on else terms
