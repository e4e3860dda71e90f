"""What a player does in a tournament. Each raises RefusedError, or can be done twice unharmed."""

from django.db.models import QuerySet, Value
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block
from games.clubs import members
from games.matches import admission, push
from games.matches.errors import RefusedError
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments import arena, progress
from games.tournaments.models import Departure, Entrant, Phase, Slot, Tournament


def join(code: str, user_id: int) -> None:
    with progress.changing(code) as tournament:
        admission.require_unbarred(user_id)
        entrant = tournament.entrants.filter(user=user_id).first()
        if entrant and entrant.departure == Departure.REMOVED:
            raise RefusedError(_("You were removed from this tournament, and cannot join again."))
        if entrant and not entrant.departure:
            return
        if entrant:
            raise RefusedError(_("You are no longer in this tournament."))
        if not tournament.can_be_joined:
            raise RefusedError(_("It is too late to join this tournament."))
        if tournament.club:
            members.require_member(tournament.club, user_id)
        if not tournament.admits_name_only:
            refusal = _("To join this tournament, first keep your account by adding a password.")
            admission.require_password(user_id, refusal)
        if tournament.entrants.filter(departure="").count() >= (limit := tournament.max_players):
            raise RefusedError(_("It is full, with %(limit)d players.") % {"limit": limit})
        if not tournament.is_evening and tournament.organiser_id in Block.objects.apart_from(
            user_id
        ):
            # As at a table, the cause is not named.
            raise RefusedError(_("You cannot join this tournament now."))
        seed = tournament.entrants.exclude(seed=None).count() + 1 if tournament.round else None
        tournament.entrants.create(user_id=user_id, seed=seed, joined_in=tournament.round)
        inbox.lapse(code, [Kind.PLANNED, Kind.EVENING], [user_id])


def sit_out(code: str, user_id: int, *, sits_out: bool) -> None:
    """Of an arena, or come back to it. Their points stay."""
    with progress.changing(code) as tournament:
        theirs = still_in(tournament).filter(user=user_id)
        if not (tournament.is_arena and theirs.exists()):
            raise RefusedError(_("You are no longer in this tournament."))
        back_at = Greatest("free_at", Value(timezone.now()))  # and so last in the line
        theirs.exclude(sits_out=sits_out).update(
            sits_out=sits_out, left_over=False, free_at=back_at
        )


def play_a_bot(code: str, user_id: int) -> None:
    """For one who is left over in an arena."""
    with progress.changing(code) as tournament:
        admission.require_unbarred(user_id)
        entrant = still_in(tournament).filter(user=user_id).first()
        if entrant and not arena.free(tournament).contains(entrant):
            return  # they have a table, to which their page leads
        if not (entrant and entrant.left_over and arena.takes_new_tables(tournament)):
            raise RefusedError(_("No table is waiting for you now."))
        arena.seat(tournament, [entrant])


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
    if not (tournament.is_knockout and tournament.round):
        return staying
    return staying.filter(slots__fixture__round=tournament.round)


def depart(entrant: Entrant, how: Departure) -> None:
    entrant.departure, entrant.left_in = how, entrant.tournament.round
    entrant.save()
    push.calls([entrant.user_id])
