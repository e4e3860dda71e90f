"""What reaches beyond a club: closing one, and what a removal or a block does to one."""

from games.clubs import members, owning
from games.clubs.models import Club, Membership
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments import entrants, progress
from games.tournaments.models import Cancellation, Phase, Tournament


def close(club: Club) -> None:
    """A locked one. Its tournaments that have started go on, and repeat no more."""
    owning.close(club)  # first, so that no member is told of a page that they can no longer see
    for tournament in _upcoming(club):
        with progress.changing(tournament.code) as locked:
            if locked.phase == Phase.UPCOMING:
                progress.cancel(locked, Cancellation.ORPHANED)


def remove(club: Club, user_id: int) -> None:
    """From a locked one, and from what is planned in it."""
    owning.remove(club, user_id)
    _drop_plans(club, user_id)


def leave(code: str, user_id: int) -> None:
    with members.locked(code) as club:
        members.leave(code, user_id)
        _drop_plans(club, user_id)


def part(blocker_id: int, blocked_id: int) -> None:
    """If either owns a club that the other is in, the other goes. Other members only lose sight."""
    theirs = Membership.objects.exclude(state=Membership.State.REMOVED).select_related("club")
    for held in theirs.filter(club__owner=blocker_id, user=blocked_id):
        with members.locked(held.club.code) as club:
            remove(club, blocked_id)  # like any removal, so it gives nothing away
    for held in theirs.filter(club__owner=blocked_id, user=blocker_id):
        leave(held.club.code, blocker_id)


def _upcoming(club: Club) -> list[Tournament]:
    return list(Tournament.objects.filter(club=club, phase=Phase.UPCOMING))


def _drop_plans(club: Club, user_id: int) -> None:
    """What they have organised goes to the club's owner, so that a weekly one goes on."""
    for tournament in _upcoming(club):
        with progress.changing(tournament.code) as locked:
            if locked.phase != Phase.UPCOMING:
                continue
            entrants.still_in(locked).filter(user=user_id).delete()
            if locked.organiser_id == user_id:
                locked.organiser_id = club.owner_id
                locked.save()
                inbox.tell([club.owner_id], Kind.CHANGED, locked.code, title=locked.notice_title)
