"""Writing the moderators' log. Whoever an entry concerns is told in the same transaction."""

from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.moderation.models import Act
from games.notices import inbox
from games.notices.kinds import BY_MODERATORS, Kind


def record(author: User, kind: str, reason: str, **about: Any) -> Act:
    act = Act(kind=kind, author=author, reason=reason, at=timezone.now(), **about)
    act.user_name = act.user.full_name if act.user else ""
    act.quoted = str(act.message or "")
    act.save()
    if act.lifts:
        inbox.lapse(f"act-{act.lifts.pk}", BY_MODERATORS)
    told = list(User.objects.filter(_concerned(act), closed_at=None).distinct().order_by("pk"))
    act.told.set(told)
    if told:
        inbox.tell([user.pk for user in told], _headline(act), f"act-{act.pk}")
    return act


def _concerned(act: Act) -> Q:
    match (act.lifts or act).kind:
        case Act.Kind.ABORT | Act.Kind.VOID:
            return Q(seats__match=act.match_id)
        case Act.Kind.CLOSE:
            assert act.report
            return Q(pk=act.report.reporter_id)
        case Act.Kind.EDIT:
            assert act.tournament
            return Q(pk=act.tournament.organiser_id)
        case Act.Kind.CANCEL:
            assert act.tournament
            entrants = act.tournament.entrants.values("user")
            return Q(pk=act.tournament.organiser_id) | Q(pk__in=entrants)
        case Act.Kind.REWORD | Act.Kind.DISSOLVE:
            assert act.club
            return Q(pk=act.club.owner_id)
        case Act.Kind.RECOVER:  # they asked for it
            return Q(pk=None)
    return Q(pk=act.user_id)


def _headline(act: Act) -> Kind:
    if act.lifts:
        return Kind.LIFTED if act.lifts.sanction_id else Kind.RESTORED
    if act.sanction and act.sanction.old_full_name == act.sanction.user.full_name:
        return Kind.WARN  # it forbids a name that they had given up, and changes none
    named_otherwise: dict[str, Kind] = {Act.Kind.CLOSE: Kind.REPORT, Act.Kind.UPHOLD: Kind.UPHELD}
    return named_otherwise.get(act.kind) or Kind(act.kind)
