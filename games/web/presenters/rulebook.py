"""A match's rules and clock in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.engine import PRESETS, Rules
from games.engine.board import PAWNS
from games.matches import timing
from games.matches.choices import Clock

CUSTOM = "custom"

PRESET_NAMES = {
    "official": gettext_lazy("Official"),
    "relaxed": gettext_lazy("Relaxed"),
    "quick": gettext_lazy("Quick"),
    "traditional": gettext_lazy("Traditional"),
    CUSTOM: gettext_lazy("Custom"),
}

PRESET_SUMMARIES = {
    "official": gettext_lazy("The full rulebook, with blockades and a roll for each capture."),
    "traditional": gettext_lazy("As Official, but a capture earns no extra roll."),
    "quick": gettext_lazy("Two pawns begin on the board, and the first pawn home wins."),
    "relaxed": gettext_lazy("Like most phone apps: safe starts, shared stars, no blockades."),
    CUSTOM: gettext_lazy("Choose each option yourself."),
}


OPTION_LABELS = {
    "capture_bonus": gettext_lazy("A capture earns another roll"),
    "home_bonus": gettext_lazy("Reaching home earns another roll"),
    "blockades": gettext_lazy("A pair of pawns blocks the way"),
    "safe_starts": gettext_lazy("Starting squares are stars"),
    "shared_stars": gettext_lazy("Colors may share a star"),
    "pawns_out": gettext_lazy("Pawns that begin on the board"),
    "pawns_to_win": gettext_lazy("Pawns home to win"),
}


def name(rules: Rules) -> str:
    key = next((key for key, preset in PRESETS.items() if preset == rules), CUSTOM)
    return str(PRESET_NAMES[key])


def in_words(rules: Rules) -> list[str]:
    """Enough to play by, with a sentence on each of the seven options."""
    return [
        _goal(rules.pawns_to_win),
        _opening(rules.pawns_out),
        _("Only a 6 brings a pawn out of the yard. Home needs the exact roll."),
        _("A 6 earns another roll, but a third 6 in a row ends the turn."),
        _("Land on a lone opposing pawn to capture it. That earns another roll.")
        if rules.capture_bonus
        else _("Land on a lone opposing pawn to capture it. That earns no extra roll."),
        _("Reaching home earns another roll.")
        if rules.home_bonus
        else _("Reaching home earns no extra roll."),
        _("A pawn on a star is safe, and colors may share a star.")
        if rules.shared_stars
        else _("A pawn on a star is safe, and no other color can land there."),
        _("Starting squares count as stars.")
        if rules.safe_starts
        else _("Starting squares are not safe."),
        _("Off a star, two pawns together are a blockade: no opponent can land on it or pass it.")
        if rules.blockades
        else _("Off a star, two pawns together cannot be landed on, but can be passed."),
    ]


def clock_summary(clock: Clock) -> str:
    per_action, bank = timing.ALLOWANCES[clock]
    if per_action.days:
        return _("%(days)d days for each roll or move.") % {"days": per_action.days}
    text = _("%(seconds)d seconds for each roll or move, and %(bank)d more to last the match.")
    return text % {"seconds": per_action.seconds, "bank": bank.seconds}


def clock_in_words(clock: Clock, *, paired: bool) -> list[str]:
    spans = {
        "seconds": timing.TO_ARRIVE.seconds,
        "minutes": timing.TO_FORFEIT.seconds // 60,
        "days": timing.TO_ABANDON.days,
    }
    return [
        clock_summary(clock),
        _("When time runs out, the server plays that turn."),
        _("After two such turns in a row, a stand-in plays the seat until its owner is back."),
        _(
            "Staying away for %(minutes)d minutes forfeits the match. "
            "It is aborted if someone has not made their first roll in %(seconds)d seconds."
        )
        % spans
        if paired
        else _("With everyone away the match waits, and after %(days)d days it is aborted.")
        % spans,
    ]


def _goal(count: int) -> str:
    if count == PAWNS:
        return _("The first to bring all four pawns home wins.")
    return ngettext(
        "The first to bring %(count)d pawn home wins.",
        "The first to bring %(count)d pawns home wins.",
        count,
    ) % {"count": count}


def _opening(count: int) -> str:
    if not count:
        return _("Every pawn begins in its yard.")
    return ngettext(
        "Each player begins with %(count)d pawn on the starting square.",
        "Each player begins with %(count)d pawns on the starting square.",
        count,
    ) % {"count": count}
