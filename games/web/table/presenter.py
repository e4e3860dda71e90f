"""The part of a match page that is pushed: the stage, drawn once, and one viewer's panel."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import escape
from django.utils.safestring import SafeString

from games.matches.choices import Stakes, Status
from games.matches.snapshot import Snapshot
from games.ratings import careers
from games.ratings.models import RatingChange
from games.web.board import countdown, parts, rulebook, stage
from games.web.board.stage import Stage
from games.web.table import invitation, panel, results
from games.web.table.panel import Panel, Viewer

_frame = parts.frame("table/table")
_version = parts.part("table/panel_parts", "version", 16, words=False)
_viewpoint = parts.part("table/panel_parts", "viewpoint", 8192)
_escaped = lru_cache(16)(escape)
_exit = parts.part("table/panel_parts", "exit")


def rating_changes(match: Snapshot) -> dict[int, RatingChange]:
    """Not a part of the snapshot, since voiding an earlier match changes them."""
    rated = match.settled and match.stakes == Stakes.RATED
    return careers.changes_at(player.seat_id for player in match.players if rated)


def render(
    match: Snapshot, user_id: int | None, changes: dict[int, RatingChange] | None = None
) -> SafeString:
    return parts.joined(draw(match, user_id, changes or {}))


@parts.in_one_language
def draw(match: Snapshot, user_id: int | None, changes: dict[int, RatingChange]) -> tuple[str, ...]:
    """Makes no query. Most pieces are the same for everyone who reads their language."""
    if match.on_turn and not match.player(user_id):
        drawn = _for_spectators(match, user_id is not None, _is_host(match, user_id))
    else:
        drawn = _for_viewer(match, Viewer.of(match, user_id), _is_host(match, user_id), changes)
    now = round(countdown.milliseconds(timezone.now()), -2)  # so that viewers share it
    version = _version(match.status, match.revision, match.log.seq, now)
    return _frame(drawn | {"version": version, "user": str(user_id or "")})


def _is_host(match: Snapshot, user_id: int | None) -> bool:
    return user_id == match.host_id and not match.is_rematch


@parts.per_language(32)
def _for_spectators(match: Snapshot, is_logged_in: bool, is_host: bool) -> dict[str, str]:
    return _for_viewer(match, Viewer(is_logged_in, None), is_host, {})


def _for_viewer(
    match: Snapshot, viewer: Viewer, is_host: bool, changes: dict[int, RatingChange]
) -> dict[str, str]:
    shared, state = stage.with_cards(match), match.log.state
    if match.on_turn:
        own = panel.draw(match, viewer)
    else:
        own = _out_of_play(match, shared, viewer, is_host, changes)
    classes = {
        match.status: True,
        match.stakes: True,
        state.moved_by(state.turn) if state.turn else "": own.my_turn,
        "seated": viewer.me and not viewer.me.invited,
        "binding": match.binding,
        "visiting": not viewer.is_logged_in,
        "hosting": is_host,
        "has-room": len(match.players) < match.seat_count,
        "in-play": viewer.hand,
        "my-turn": own.my_turn,
        f"numbered-{own.numbered}": own.numbered,
    }
    named = " ".join([name for name, applies in classes.items() if applies])
    allowance = countdown.allowance(match, viewer.hand)
    return shared.parts | {
        "viewpoint": _viewpoint(viewer, named, own.my_turn, allowance),
        "announcement": _escaped(f"{shared.announcement} {own.prompt}"),
        "status": own.status,
        "controls": own.controls,
        "why": own.why,
        "options": own.options,
    }


def _out_of_play(
    match: Snapshot, shared: Stage, viewer: Viewer, is_host: bool, changes: dict[int, RatingChange]
) -> Panel:
    context = {
        "match": match,
        "shared": shared,
        "is_logged_in": viewer.is_logged_in,
        "me": viewer.me,
        "is_host": is_host,
        **results.context(match, viewer.me, changes),
        "stakes": rulebook.stakes_in_words(match),
        "host": match.player(match.host_id),
        "invited": [player for player in match.players if player.invited],
    }
    if match.status == Status.WAITING:
        context |= invitation.context(match, viewer.me, is_host)
    html = render_to_string(f"table/panels/{match.status}.html", context)
    if match.status == Status.WAITING and (is_host or viewer.me):
        return Panel(html, options=_exit(match.code, is_host, viewer.me and viewer.me.invited))
    return Panel(html, prompt=results.announcement(match))
