"""A club's evening: an arena with no form and no set end, whose tables bend as friends' do."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from games.clubs import members
from games.engine.board import SEATING
from games.matches import admission
from games.matches.choices import Visibility
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments import cups, entrants, progress
from games.tournaments.models import Format, Phase, Tournament

TO_GATHER = timedelta(seconds=10)  # for those who are called, before the first tables' own pause


def begin(club_code: str, user_id: int) -> Tournament:
    """Or join the one that has begun. It is its owner's, so that a name is enough to call it."""
    with members.locked(club_code) as club:
        members.require_member(club, user_id)
        admission.require_unbarred(user_id)
        if not (evening := running().filter(club=club).first()):
            cup = cups.at_hand(club.pk).first()
            if cup and not may_begin_beside(cup, club.owner_id, user_id):
                refusal = _("%(title)s is under way. You can play together when it is over.")
                raise RefusedError(refusal % {"title": names.isolate(cup.name)})
            evening = Tournament.objects.create(
                name=club.name,
                organiser_id=club.owner_id,
                club=club,
                format=Format.ARENA,
                is_evening=True,
                waits_for_all=True,
                seat_count=max(SEATING),
                preset=club.preset,
                changes=club.changes,
                clock=club.clock,
                visibility=Visibility.PRIVATE,
                rated=False,
            )
            with progress.changing(evening.code) as locked:
                progress.start(locked)  # first, or it would tell the caller that it has started
                now = timezone.now()
                locked.entrants.create(
                    user_id=user_id, seed=1, seen_at=now, free_at=now + TO_GATHER
                )
            called = members.reachable(club, user_id)
            inbox.tell(called, Kind.EVENING, evening.code, by=user_id, title=club.name)
    entrants.join(evening.code, user_id)
    entrants.sit_out(evening.code, user_id, sits_out=False)
    return evening


def may_begin_beside(cup: Tournament, owner_id: int, user_id: int) -> bool:
    return cup.phase != Phase.RUNNING or user_id in (owner_id, cup.organiser_id)


def running() -> QuerySet[Tournament]:
    return Tournament.objects.filter(is_evening=True, phase=Phase.RUNNING, ends_at=None)


def choose_waiting(code: str, user_id: int, *, waits_for_all: bool) -> None:
    """Any of its players may."""
    with progress.changing(code) as evening:
        admission.require_unbarred(user_id)
        if not (evening.is_evening and entrants.still_in(evening).filter(user=user_id).exists()):
            raise RefusedError(_("You are no longer in this tournament."))
        evening.waits_for_all = waits_for_all
