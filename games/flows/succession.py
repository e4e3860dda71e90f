"""One person's places in matches and tournaments pass from a name-only account to their new one.

The log names seats and not users, so it stays as it is.
"""

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from games.flows import rename
from games.matches import players, push
from games.matches.choices import Stakes
from games.matches.errors import RefusedError
from games.matches.models import FormerHolder, Match, Seat, Spectator
from games.tournaments import entrants
from games.tournaments.models import Entrant, Phase, Tournament
from runtime.sql import among


def pass_on(old_id: int, new_id: int, club_id: int | None = None) -> None:
    """All of them, or those in one club. Call it in a transaction, with both users locked.

    Where both have played, each keeps its own place, so that nobody has two. If the old one
    still has to play there, this raises RefusedError.
    """
    scope = Q() if club_id is None else Q(club_id=club_id)
    entered = Entrant.objects.filter(user=old_id).values("tournament")
    tournaments = Tournament.objects.filter(scope, pk__in=entered)
    matches = Match.objects.filter(
        scope, Q(pk__in=_seats_of(old_id).values("match")) | Q(host=old_id)
    )
    # Nobody may sit down, and no match be settled, between the checks and the change.
    list(tournaments.open().order_by("pk").select_for_update(no_key=True))
    list(matches.filter(settled_as=None).order_by("pk").select_for_update(no_key=True))

    shared = _shared_tournaments(tournaments, old_id, new_id)
    staying = matches.filter(
        Q(pk__in=_shared_matches(old_id, new_id))
        | Q(tournament_code__in=shared)
        | Q(stakes=Stakes.RATED)  # a rating is made of its own account's seats
    )
    if Seat.objects.in_hand_of(old_id).filter(match__in=staying).exists():
        raise RefusedError(_("Both accounts are at one table. Leave it, or finish that match."))

    matches.update(revision=F("revision") + 1)
    tournaments.touch()
    _pass_seats(matches.exclude(pk__in=staying), old_id, new_id)
    matches.filter(host=old_id).update(host=new_id)
    moving = tournaments.exclude(code__in=shared)
    Entrant.objects.filter(user=old_id, tournament__in=moving).update(user=new_id)
    rename.refresh(new_id)
    push.calls([old_id, new_id])


def _seats_of(user_id: int) -> QuerySet[Seat]:
    """With their guests', and those that have changed hands since."""
    theirs = Q(user=user_id) | Q(guest_of=user_id)
    earlier = FormerHolder.objects.filter(theirs).values("seat")
    return Seat.objects.filter(theirs | Q(pk__in=earlier))


def _shared_matches(old_id: int, new_id: int) -> set[int]:
    """Not one in which they only took turns at the same seat."""
    olds, news = (Seat.objects.ever_held_by(user_id) for user_id in (old_id, new_id))
    both = Q(match__in=olds.values("match")) & Q(match__in=news.values("match"))
    held = list((olds | news).filter(both).values_list("match", flat=True))
    return {match_id for match_id in held if held.count(match_id) > 1}


def _shared_tournaments(tournaments: QuerySet[Tournament], old_id: int, new_id: int) -> list[str]:
    shared = list(tournaments.filter(entrants__user=new_id))
    for tournament in shared:
        still_in = entrants.still_in(tournament).filter(user=old_id)
        if tournament.phase == Phase.UPCOMING:
            still_in.delete()
        elif still_in.exists():
            raise RefusedError(_("Both accounts are in one tournament. Wait until it is over."))
    return [tournament.code for tournament in shared]


def _pass_seats(matches: QuerySet[Match], old_id: int, new_id: int) -> None:
    seats = Seat.objects.filter(match__in=among(list(matches.values_list("pk", flat=True))))
    for holders in (seats, FormerHolder.objects.filter(seat__in=seats)):
        holders.filter(user=old_id).update(user=new_id)
        holders.filter(guest_of=old_id).update(guest_of=new_id)
    # Two spells at one seat now add up, and may outlast a third person's.
    for seat in seats.exclude(since=None).exclude(match__settled_as=None).select_related("match"):
        seat.credit_id = players.credit(seat)
        seat.save(update_fields=["credit"])
    seated = seats.filter(user=new_id).values("match")
    Spectator.objects.filter(user=new_id, match__in=seated).delete()
