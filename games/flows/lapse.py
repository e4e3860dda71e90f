"""Retiring the notices that are no longer so, whatever has ended them."""

from django.db.models import Count, Exists, F, OuterRef

from games.clubs.models import Membership
from games.matches.choices import Status
from games.matches.models import Match
from games.notices import inbox
from games.notices.kinds import Kind
from games.notices.models import Notice
from games.tournaments.models import Phase, Tournament

BATCH = 500  # of each kind in one go, so that no move waits long for the database


def lapse() -> None:
    for kind, holds in _conditions().items():
        outdated = Notice.objects.unread().filter(~holds, kind=kind)
        if pks := list(outdated.values_list("pk", flat=True)[:BATCH]):
            inbox.retire(Notice.objects.filter(pk__in=pks))


def _conditions() -> dict[Kind, Exists]:
    """What must hold for a notice to deserve attention. The other kinds tell of what is past."""
    match = Match.objects.filter(code=OuterRef("key"))
    with_room = match.alias(taken=Count("seats")).filter(taken__lt=F("seat_count"))
    tournament = Tournament.objects.filter(code=OuterRef("key"))
    upcoming = tournament.filter(phase=Phase.UPCOMING)
    is_member = Exists(
        Membership.objects.filter(
            club=OuterRef("club_id"), user=OuterRef(OuterRef("user")), state=Membership.State.MEMBER
        )
    )
    return {
        Kind.CLUB_TABLE: Exists(with_room.filter(is_member, status=Status.WAITING)),
        Kind.STARTED: Exists(match.filter(status=Status.PLAYING)),
        Kind.WON: Exists(match.filter(voided_at=None)),
        Kind.PLANNED: Exists(upcoming.filter(is_member) | upcoming.filter(club=None)),
        Kind.MOVED: Exists(tournament.open()),
        Kind.CHANGED: Exists(tournament.open()),
    }
