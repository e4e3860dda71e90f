"""How a tournament is played and won, in sentences. docs/reference/scoring.md agrees."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Rules
from games.matches.choices import Clock
from games.tournaments.models import TO_ARRIVE, Tournament
from games.web.board import rulebook


def in_words(tournament: Tournament) -> dict[str, list[str]]:
    """By heading."""
    rules, clock = tournament.rules, Clock(tournament.clock)
    won = _arena if tournament.is_arena else _league if tournament.is_league else _knockout
    forfeit = [] if tournament.is_evening else [rulebook.forfeit_in_words(clock)]
    return {
        _("How it is won"): won(tournament),
        _("Coming and leaving"): _drop_in() if tournament.is_arena else _attendance(tournament),
        rules_and_clock(rules, clock): [
            *rulebook.in_words(rules),
            *rulebook.clock_in_words(clock),
            *forfeit,
        ],
    }


def rules_and_clock(rules: Rules, clock: Clock) -> str:
    names = {"rules": rulebook.name(rules), "clock": clock.label}
    return _("%(rules)s rules, %(clock)s clock") % names


def _arena(tournament: Tournament) -> list[str]:
    return [
        _("First place gets 10 points, last place gets 0, and the others get points in between."),
        _("If you give up, you get 0.")
        if tournament.is_evening
        else _(
            "If you give up, you get 0, and you wait for as long as the match would have taken."
        ),
    ]


def _drop_in() -> list[str]:
    return [
        _("Join at any time. You get a table whenever you are free and have this page open."),
        _("You can sit out and come back. You keep your points."),
        _("A match of fewer than 20 rolls gives no points."),
        _("With equal points, more wins decide, and then fewer matches."),
    ]


def _knockout(tournament: Tournament) -> list[str]:
    return [
        _("The winner of each table goes on, until one is left."),
        _("In each round, the players with the highest ratings meet those with the lowest."),
        _("If a free win is needed, it goes to the highest rated player who has not had one.")
        if tournament.seat_count == 2
        else _("Tables have up to four players, and the highest rated get the smaller tables."),
        _("If a table’s winner leaves before the round ends, the next best there goes on."),
        _(
            "If a match ends level, the player with the higher rating at the start goes on. "
            "Between equal ratings, luck decides."
        ),
    ]


def _league(tournament: Tournament) -> list[str]:
    assert tournament.rounds
    rounds = ngettext(
        "The player with the most points after %(count)d round wins.",
        "The player with the most points after %(count)d rounds wins.",
        tournament.rounds,
    )
    return [
        rounds % {"count": tournament.rounds},
        _(
            "A win is worth 6 points. With an odd number of players, each in turn gets a free "
            "win, also worth 6."
        )
        if tournament.seat_count == 2
        else _("Places are worth 6, 4, 2 and 0 points. At a table of three they are 6, 3 and 0."),
        _("The points depend on the size of the table, even if someone does not come."),
        _("If a match ends level, those in first place share the points of their places."),
        _("You meet new opponents for as long as there are any."),
        _(
            "With equal points, the results between those players decide. Then come matches won, "
            "their opponents’ points, the higher rating at the start, and last of all luck."
        ),
    ]


def _attendance(tournament: Tournament) -> list[str]:
    call = _(
        "Each round starts when the last has ended. A banner on any page calls you, and you have "
        "%(minutes)d minutes to answer it."
    )
    return [
        call % {"minutes": TO_ARRIVE.seconds // 60},
        _("Miss the call and you score nothing. Miss two in a row and you are out.")
        if tournament.is_league
        else _("Miss the call and you are out."),
        _("The match starts with those who came. One alone wins, and if nobody came, nobody does."),
        _("You must answer even if you have a free win, or your opponents have left."),
        _("You get no place if you never come, leave early, or are removed or suspended."),
        _(
            "If a moderator stops a match, or says that it does not count, it is played again. "
            "Once its round is over, its result stays."
        ),
        _("Blocked players are kept apart if possible, and cannot chat with each other if not."),
    ]
