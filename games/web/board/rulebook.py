"""A match's rules and clock in words."""

from typing import Any

from django.forms import Form
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Rules
from games.matches import length, options, stakes, timing
from games.matches.choices import Clock, Preset, Stakes
from games.matches.score import counts_as_no_win
from games.matches.snapshot import Snapshot

PRESET_SUMMARIES = {
    "official": gettext_lazy("The full rulebook, with blockades and a roll for each capture."),
    "traditional": gettext_lazy("As Official, but a capture earns no extra roll."),
    "quick": gettext_lazy("Two pawns begin on the board. One home wins, or two for a team."),
    "relaxed": gettext_lazy("Like most phone apps: safe starts, shared stars, no blockades."),
    "master": gettext_lazy("As Relaxed, but you must capture before you can go home."),
}


def name(rules: Rules) -> str:
    return str(Preset.of(rules).label)


def in_words(rules: Rules) -> list[str]:
    """Only how they differ from the Official rules, which the rulebook has."""
    return options.in_words(rules) or [_("These are the Official rules, with no changes.")]


def clock_summary(clock: Clock) -> str:
    per_action, bank, _to_forfeit = timing.ALLOWANCES[clock]
    if per_action.days:
        return _("%(days)d days for each roll or move.") % {"days": per_action.days}
    text = _(
        "%(seconds)d seconds for each roll or move, and %(bank)d extra seconds for the whole match."
    )
    return text % {"seconds": per_action.seconds, "bank": bank.seconds}


def explained(form: Form) -> dict[str, Any]:
    """A form, and each of its presets and clocks with a summary, for http/described.html."""
    return {
        "form": form,
        "preset": [(radio, PRESET_SUMMARIES[radio.data["value"]]) for radio in form["preset"]],
        "clock": [(radio, clock_summary(Clock(radio.data["value"]))) for radio in form["clock"]],
    }


def clock_in_words(clock: Clock) -> list[str]:
    return [
        clock_summary(clock),
        _("When your time runs out, the site plays that turn for you."),
        _("After two such turns in a row, a bot plays for you until you are back."),
    ]


def forfeit_in_words(clock: Clock) -> str:
    minutes = timing.ALLOWANCES[clock].to_forfeit.seconds // 60
    text = _("You lose if you stay away for %(minutes)d minutes, or are away at the end.")
    return text % {"minutes": minutes}


def absence_in_words(match: Snapshot) -> dict[str, list[str]]:
    """Both ways, since a table can turn casual while its page is open."""
    no_show = (
        _("The match stops if someone has not made their first roll in %(seconds)d seconds.")
        % {"seconds": timing.TO_ARRIVE.seconds}
        if match.paired
        else _("The match stops if someone’s time runs out before their first roll.")
    )
    forfeit = forfeit_in_words(match.clock)
    waits = _("With everyone away the match waits, and after %(days)d days it stops.")
    binding = [forfeit] if match.tournament_code else [forfeit, no_show]
    return {"binding": binding, "lenient": [waits % {"days": timing.TO_ABANDON.days}]}


def limit_in_words(match: Snapshot) -> str:
    text = _("After %(count)d rolls the match stops, and everyone is placed as they stand.")
    return text % {"count": length.limit(match.rules, match.seat_count)}


def stakes_in_words(match: Snapshot) -> str:
    if counts_as_no_win(match):
        return _("It was finished very early, or by one person alone, so it counts as no win.")
    if match.stakes == Stakes.RATED and match.rules.teams:
        return _("Partners gain or lose rating points together. Resigning is a loss for both.")
    if match.stakes == Stakes.RATED:
        return _("The winner gains rating points, and the others lose some. Resigning is a loss.")
    if match.stakes == Stakes.UNPLAYED:
        return _("Ratings did not change, since it was given up before play began.")
    if match.stakes == Stakes.TIED:
        return _("Ratings did not change, since first place is shared.")
    if match.stakes == Stakes.CAPPED:
        return _(
            "Ratings will not change: two of these players have met in %(count)d rated matches "
            "within a day, which is the limit."
        ) % {"count": stakes.DAILY_CAP}
    if match.stakes == Stakes.NAME_ONLY:
        return _("Ratings will not change, since a player joined with a name only.")
    if any(not player.user_id for player in match.players):
        return _("Ratings will not change, since a bot or a guest has a seat.")
    if Preset.of(match.rules) == Preset.CUSTOM:
        return _("Ratings will not change, since the rules are custom.")
    return _("Ratings will not change.")
