"""What a moderator does: checked against their authority, carried out, and logged."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from games.chat import rooms
from games.chat.models import Message
from games.flows import old_links, sanction, withdraw
from games.flows.void import set_void
from games.matches import revisions
from games.matches.choices import OPEN, Actor, Reason, Status
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.moderation import authority, log, offending, reports, retention
from games.moderation.models import Act, Report
from games.ratings import ledger
from runtime import outages
from runtime.database import with_rests


class Case(NamedTuple):
    user: User | None = None
    match: Match | None = None
    message: Message | None = None
    report: Report | None = None

    @classmethod
    def of(cls, source: Report | Act) -> "Case":
        if isinstance(source, Report):
            return cls(source.subject, source.match, source.message, source)
        return cls(source.user, source.match, source.message, source.report)


class Decision(NamedTuple):
    reason: str
    sanction: str = ""  # a Sanction.Kind
    length: timedelta = timedelta(days=1)  # of a mute or a suspension
    new_name: str = ""
    names: Sequence[str] = ()  # to take away, if not those that the case suggests
    hide: bool = False
    abort: bool = False
    void: bool = False
    dismiss: bool = False  # the report, though something that answers it was done earlier
    report_size: int | None = None  # as the judge saw it


def decide(judge: User, case: Case, decision: Decision) -> list[Act]:
    """Do all of it or none, and close its report. Return what was not done already."""
    with transaction.atomic():
        touches_user = decision.sanction or decision.hide
        authority.require(
            judge, user=case.user if touches_user else None, match=case.match, report=case.report
        )
        closing = _claim(judge, case.report, decision.report_size) if case.report else []
        acts = [
            _log(judge, kind, decision.reason, case, **more)
            for kind, more in _carry_out(case, decision).items()
        ]
        acted = bool(touches_user or decision.abort or decision.void)
        for report in closing:
            answered = not decision.dismiss and Act.objects.answering(report).exists()
            reports.close(report, upheld=acted or answered)
            acts.append(_log(judge, Act.Kind.CLOSE, decision.reason, Case.of(report)))
            retention.forget(report.people())  # after the entry above, which names them too
    if case.user and case.user.sanctions.barring().exists():
        withdraw.from_everything(case.user.pk, Actor.STAFF)
    if decision.void:
        _put_ratings_right()
    return acts


def _claim(judge: User, report: Report, size: int | None) -> list[Report]:
    """Lock the report and others of the same message, since each reader may have made one."""
    alike = Q(message=report.message_id) if report.message_id else Q(pk=report.pk)
    waiting = Report.objects.open().for_judge(judge).filter(alike)
    claimed = list(waiting.select_for_update().order_by("pk"))
    if report not in claimed:
        raise RefusedError(_("This report has been closed meanwhile."))
    if size not in (None, claimed[claimed.index(report)].size):
        raise RefusedError(_("More has been added to this report. Read it, and decide again."))
    return claimed


def _carry_out(case: Case, decision: Decision) -> dict[str, dict[str, Any]]:
    done: dict[str, dict[str, Any]] = {}
    if case.message and decision.hide and rooms.set_hidden(case.message, True):
        done[Act.Kind.HIDE] = {}
    if case.match and decision.void and set_void(case.match.code, True):
        done[Act.Kind.VOID] = {}
    if case.match and decision.abort and _abort(case.match.code):
        done[Act.Kind.ABORT] = {}
    if case.user and (kind := decision.sanction):
        taken = decision.names or offending.suggested(offending.of_player(case.user, case.report))
        terms = (decision.reason, decision.length, taken, decision.new_name)
        if imposed := sanction.impose(case.user.pk, kind, *terms):
            done[kind] = {"sanction": imposed}
            if kind == Sanction.Kind.BAN:
                old_links.end_for([case.user.pk])
    return done


def _abort(code: str) -> bool:
    match = revisions.locked(code)
    if match.status == Status.FINISHED:
        raise RefusedError(_("The match has just finished. You can void it instead."))
    if live := match.status in OPEN:
        revisions.call_off(match, Reason.MODERATED)
    return live


def lift(judge: User, act_id: int, reason: str, *, losses_stand: bool = False) -> list[Act]:
    """Undo an act, and void the matches that it made its player resign. Return what was done."""
    with transaction.atomic():
        act = _reviewed(judge, act_id)
    if not act.can_be_lifted:
        return []
    losses = list(sanction.forced_losses(act.sanction)) if act.sanction else []
    for match in losses:
        authority.require(judge, match=match)
    # One at a time, since they may be many. And first, so that after a crash the act still
    # stands, and lifting it again voids the rest.
    voids = []
    for match in with_rests([] if losses_stand else losses):
        with transaction.atomic():
            if set_void(match.code, True, in_play_too=True):
                voids.append(_log(judge, Act.Kind.VOID, reason, Case(match=match)))
    lifted = _undo(judge, act_id, reason)
    _put_ratings_right()
    return [*lifted, *voids]


@transaction.atomic
def _undo(judge: User, act_id: int, reason: str) -> list[Act]:
    if not (act := _reviewed(judge, act_id)).can_be_lifted:
        return []
    if act.sanction:
        sanction.lift(act.sanction, reason)
    elif act.kind == Act.Kind.HIDE and act.message:
        rooms.set_hidden(act.message, False)
    elif act.match:
        set_void(act.match.code, False)
    return [_log(judge, Act.Kind.LIFT, reason, Case.of(act), lifts=act)]


@transaction.atomic
def refuse_appeal(judge: User, act_id: int, reason: str) -> bool:
    act = _reviewed(judge, act_id)
    if not act.sanction or not sanction.uphold(act.sanction, reason):
        return False
    _log(judge, Act.Kind.UPHOLD, reason, Case.of(act))
    return True


def _put_ratings_right() -> None:
    with suppress(*outages.ERRORS):  # the decision stands, and a chore will do the rest
        ledger.catch_up()


def _reviewed(judge: User, act_id: int) -> Act:
    act = Act.objects.select_for_update().get(pk=act_id)
    user = None if act.kind == Act.Kind.VOID else act.user
    authority.require(judge, user=user, match=act.match, report=act.report)
    return act


def _log(judge: User, kind: str, reason: str, case: Case, **more: Any) -> Act:
    return log.record(judge, kind, reason, **case._asdict(), **more)
