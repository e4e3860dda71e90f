"""What a player does in a tournament. Each raises RefusedError, or can be done twice unharmed."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block
from games.clubs import members
from games.matches import admission, push
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments import progress
from games.tournaments.models import MAX_PLAYERS, Departure, Entrant, Phase, Slot, Tournament


def join(code: str, user_id: int) -> None:
    with progress.changing(code) as tournament:
        admission.require_unbarred(user_id)
        entrant = tournament.entrants.filter(user=user_id).first()
        if entrant and entrant.departure == Departure.REMOVED:
            raise RefusedError(_("You were removed from this tournament, and cannot join again."))
        if entrant and not entrant.departure:
            return
        if tournament.phase != Phase.UPCOMING:
            raise RefusedError(_("A tournament can be joined only before it starts."))
        if tournament.club:
            members.require_member(tournament.club, user_id)
        if not tournament.admits_name_only:
            refusal = _("To join this tournament, first keep your account by adding a password.")
            admission.require_password(user_id, refusal)
        if tournament.entrants.filter(departure="").count() >= MAX_PLAYERS:
            raise RefusedError(_("It is full, with %(limit)d players.") % {"limit": MAX_PLAYERS})
        if tournament.organiser_id in Block.objects.apart_from(user_id):
            # As at a table, the cause is not named.
            raise RefusedError(_("You cannot join this tournament now."))
        tournament.entrants.create(user_id=user_id)
        inbox.lapse(code, [Kind.PLANNED], [user_id])


def leave(code: str, user_id: int) -> None:
    """Undo joining. A page from before the start must not withdraw anyone for good."""
    with progress.changing(code) as tournament:
        theirs = still_in(tournament).filter(user=user_id)
        if theirs and tournament.phase != Phase.UPCOMING:
            raise RefusedError(_("The tournament has started, and you are still in it."))
        theirs.delete()


def arrive(code: str, user_id: int) -> None:
    with progress.changing(code) as tournament:
        admission.require_unbarred(user_id)
        theirs = Slot.objects.filter(entrant__user=user_id, fixture__tournament=tournament)
        if theirs.called([user_id]).update(arrived=True):
            inbox.lapse(code, [Kind.CALLED], [user_id])
            push.calls([user_id])
        elif not theirs.filter(fixture__round=tournament.round, arrived=True).exists():
            raise RefusedError(_("No table is waiting for you now."))


def withdraw(code: str, user_id: int) -> None:
    with progress.changing(code) as tournament:
        for entrant in still_in(tournament).filter(user=user_id):
            if tournament.phase == Phase.UPCOMING:
                entrant.delete()
            else:
                depart(entrant, Departure.WITHDREW)


def still_in(tournament: Tournament) -> QuerySet[Entrant]:
    """Not those who were knocked out in an earlier round, whose places are theirs to keep."""
    if not tournament.is_open:
        return Entrant.objects.none()
    staying = tournament.entrants.filter(departure="").select_related("user")
    return staying.filter(slots__fixture__round=tournament.round) if tournament.round else staying


def depart(entrant: Entrant, how: Departure) -> None:
    entrant.departure, entrant.left_in = how, entrant.tournament.round
    entrant.save()
    push.calls([entrant.user_id])
