"""The secret address of a big screen, and which tournament it shows now."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs.models import Club
from games.tournaments import cups
from games.tournaments.models import Phase, Screen, Tournament, new_screen_key

PODIUM_SHOWN = timedelta(minutes=30)
PODIUM_KEPT = timedelta(minutes=5)  # in a club, even if something else waits for the screen


def of(owner: Club | Tournament) -> Screen:
    """A weekly tournament has one for all its weeks."""
    if isinstance(owner, Club):
        return Screen.objects.get_or_create(club=owner)[0]
    return Screen.objects.get_or_create(series=owner.series_code)[0]


def replace_key(owner: Club | Tournament, seen_key: str) -> None:
    """Only the key that was on the page, so that a second tap does not undo the new one."""
    Screen.objects.filter(pk=of(owner).pk, key=seen_key).update(key=new_screen_key())


def shown_on(screen: Screen) -> Tournament | None:
    """What is running, or else has just finished, or else is next."""
    if screen.club_id:
        return _of_club(screen.club_id)
    weeks = Tournament.objects.filter(Q(code=screen.series) | Q(series=screen.series))
    return (
        weeks.filter(phase=Phase.RUNNING).order_by("-started_at").first()
        or _podium(weeks, PODIUM_SHOWN)
        or weeks.filter(phase=Phase.UPCOMING).order_by("pk").first()
        or weeks.order_by("-pk").first()
    )


def _of_club(club_id: int) -> Tournament | None:
    """An evening comes last, since any member can begin one."""
    theirs, at_hand = Tournament.objects.filter(club=club_id), cups.at_hand(club_id)
    evening = theirs.filter(is_evening=True, phase=Phase.RUNNING).order_by("-pk").first()
    if podium := _podium(theirs.filter(is_evening=False), PODIUM_KEPT):
        # Whoever has made one since wants to see its players gather.
        at_hand = at_hand.filter(Q(phase=Phase.RUNNING) | Q(created_at__gt=podium.ended_at))
    return at_hand.first() or podium or evening or _podium(theirs, PODIUM_SHOWN)


def _podium(among: QuerySet[Tournament], shown_for: timedelta) -> Tournament | None:
    finished = among.filter(phase=Phase.FINISHED, ended_at__gt=timezone.now() - shown_for)
    return finished.order_by("-ended_at").first()
