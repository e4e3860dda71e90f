"""Whom and what a moderator may judge."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.models import Club
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.moderation.models import MODERATE, Report
from games.tournaments.models import Tournament


def require(
    judge: User,
    *,
    user: User | None = None,
    match: Match | None = None,
    report: Report | None = None,
    tournament: Tournament | None = None,
    club: Club | None = None,
) -> None:
    """Raise RefusedError unless the judge may act on all of these."""
    if not judge.has_perm(MODERATE) or judge.sanctions.barring().exists():
        raise RefusedError(_("You are not allowed to moderate."))
    if user and (user.is_superuser or (user.has_admin_rights and not judge.is_superuser)):
        raise RefusedError(_("Only a superuser can sanction staff, and nobody a superuser."))
    if judge.is_superuser:
        return
    # Not a report the other way: a refusal would name its author, and let them pick their judge.
    accused = Report.objects.open().filter(reporter=judge, subject=user)
    if (
        (report and not Report.objects.for_judge(judge).filter(pk=report.pk).exists())
        or (match and match.seats.ever_held_by(judge.pk).exists())
        or (tournament and tournament.organiser == judge)
        or (tournament and tournament.entrants.filter(user=judge).exists())
        or (club and club.state_of(judge.pk))
        or (user and (user == judge or accused.exists()))
    ):
        raise RefusedError(_("This involves you, so another moderator must judge it."))
