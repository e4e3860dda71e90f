"""A whole table, as a page gets it when it loads or connects."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine import Color
from games.matches import friendly
from games.matches.choices import Stakes, Status
from games.matches.players import Player
from games.matches.snapshot import Snapshot
from games.ratings import careers
from games.ratings.models import RatingChange
from games.web.board import regions, rulebook
from games.web.board.countdown import milliseconds
from games.web.board.jinja import macros
from games.web.board.stage import Holder, Stage
from games.web.table import invitation, naming, panel, results, sequel
from games.web.table.sequel import Sequel
from games.web.table.viewer import Viewer


def rating_changes(match: Snapshot) -> dict[int, RatingChange]:
    """Not a part of the snapshot, since voiding an earlier match changes them."""
    rated = match.settled and match.stakes == Stakes.RATED
    return careers.changes_at(player.seat_id for player in match.players if rated)


def render(
    match: Snapshot, user_id: int | None, changes: dict[int, RatingChange] | None = None
) -> SafeString:
    viewer, after = Viewer.of(match, user_id), sequel.read(match, [user_id])
    return whole(match, stage(match), viewer, changes or {}, after)


def stage(match: Snapshot) -> Stage:
    seats = _seats(match.players, match.on_turn is not None, get_language())
    idle = friendly.idle_since(match)
    return Stage(
        match.log, *seats, match.status, match.revision, milliseconds(idle) if idle else None
    )


@lru_cache(maxsize=2000)  # few entries change a player, and each name asks Django for a direction
def _seats(
    players: tuple[Player, ...], in_play: bool, active_language: str
) -> tuple[dict[Color, Holder], dict[Color, str]]:
    holders, absences = {}, {}
    for player in sorted(players, key=lambda player: player.position):
        if player.color:
            handle = player.handle if player.shows_handle else ""
            names = naming.in_a_sentence(player, players), player.short_name, handle
            kind = bool(player.bot), player.is_guest
            holders[player.color] = Holder(
                *names, player.face, player.team_badge, *kind, _formers(player)
            )
            if player.walked_out_at:
                absences[player.color] = "walked out"
            elif in_play and (player.away_since or (player.owner_id and not player.connected)):
                absences[player.color] = "away" if player.away_since else "offline"
    return holders, absences


def _formers(player: Player) -> tuple[tuple[int, str, bool], ...]:
    if not (before := player.before):
        return ()
    return *_formers(before), (player.since or 0, before.name, bool(before.bot))


def whole(
    match: Snapshot, stage: Stage, viewer: Viewer, changes: dict[int, RatingChange], after: Sequel
) -> SafeString:
    own = panel.own(match, stage, viewer)
    by_role = panel.by_role(match, stage, viewer.role) if match.on_turn else stage.board
    drawn = regions.draw(stage.regions, by_role, own)
    if not match.on_turn:
        drawn |= _out_of_play(match, stage, viewer, changes, after)
    if match.revealed_secret:
        drawn["proof"] = render_to_string("board/dice_proof.html", {"match": match})
    _macro, classes, _allowance = own["viewpoint"]
    return SafeString(macros("table/table").table(match, stage, viewer, classes, drawn))


def _out_of_play(
    match: Snapshot, stage: Stage, viewer: Viewer, changes: dict[int, RatingChange], after: Sequel
) -> dict[str, SafeString]:
    """An invitation or a result, in place of the status and the buttons."""
    draw, me, is_host = macros("table/panel"), viewer.me, panel.is_host(match, viewer)
    context = {
        "match": match,
        "last_told": stage.last_told,
        "is_logged_in": viewer.user_id is not None,
        "me": me,
        "is_host": is_host,
        **results.context(match, me, changes),
        **sequel.context(match, after, viewer.user_id),
        "stakes": rulebook.stakes_in_words(match),
        "host": match.player(match.host_id),
        "invited": [player for player in match.players if player.invited],
    }
    drawn = {"announcement": draw.announcement(stage.announcement, results.announcement(match))}
    if match.status == Status.WAITING:
        context |= invitation.context(match, viewer.user_id, is_host)
        if is_host or context["has_seat"]:
            cancels = is_host and not match.is_rematch  # which would go on without them
            drawn["options"] = draw.exit(match.code, cancels, context["must_answer"])
    return drawn | {"status": render_to_string(f"table/panels/{match.status}.html", context)}
