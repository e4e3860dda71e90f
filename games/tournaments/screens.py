"""The secret address of a big screen, and which tournament it shows now."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.clubs.models import Club
from games.tournaments.models import Phase, Screen, Tournament, new_screen_key

PODIUM_SHOWN = timedelta(minutes=30)
SOON = timedelta(hours=1)  # until a club's tournament starts, from when its screen shows it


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
    now = timezone.now()
    if screen.club_id:
        theirs = Tournament.objects.filter(club=screen.club_id)
        by_hand = Q(starts_at=None, created_at__gt=now - SOON)
        coming = theirs.filter(by_hand | Q(starts_at__lt=now + SOON))
    else:
        coming = theirs = Tournament.objects.filter(Q(code=screen.series) | Q(series=screen.series))
    running = theirs.filter(phase=Phase.RUNNING).order_by("-started_at")
    finished = theirs.filter(phase=Phase.FINISHED, ended_at__gt=now - PODIUM_SHOWN)
    coming = coming.filter(phase=Phase.UPCOMING).order_by("pk")
    podium = finished.order_by("-ended_at").first()
    # Whoever has made one since wants to see its players gather. A series makes its own.
    made_since = None
    if podium and screen.club_id:
        made_since = coming.filter(created_at__gt=podium.ended_at).first()
    return (
        running.first()
        or made_since
        or podium
        or coming.first()
        or (None if screen.club_id else theirs.order_by("-pk").first())
    )
