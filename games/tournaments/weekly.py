"""A tournament that comes again each week, at the same time on its organiser's clock.

Only one week of a series is upcoming. It plans the next as it starts, or is called off.
"""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, Sanction
from games.clubs import members
from games.notices import inbox
from games.notices.kinds import Kind
from games.tournaments.models import Cancellation, Entrant, Phase, Tournament

MAX_MISSES = 4  # weeks in a row with too few players, after which the series ends
WHICH_WEEKS = _("Choose this week only, or every week.")
_SAME = (
    *("name", "description", "organiser_id", "club_id", "zone", "weekly_at", "visibility"),
    *("format", "rounds", "minutes", "seat_count", "preset", "changes", "clock", "rated"),
)


class Scope(TextChoices):
    """Of cancelling, or of a new start time."""

    WEEK = "week", _("This week only")
    SERIES = "series", _("Every week")


def next_start(tournament: Tournament) -> datetime:
    assert tournament.weekly_at is not None
    day, zone = tournament.usual_day, ZoneInfo(tournament.zone)
    while True:
        day += timedelta(weeks=1)
        start = datetime.combine(day, tournament.weekly_at, zone).astimezone(UTC)
        if start > timezone.now():
            return start


def plan_next(tournament: Tournament) -> None:
    """Call it once, as this one starts, or is cancelled for this week only."""
    if tournament.weekly_at is None:
        return
    was_thin = tournament.cancellation == Cancellation.TOO_FEW
    # An arena always starts. `progress` clears its count once it has had a result.
    was_held = tournament.started_at and not tournament.is_arena
    misses = 0 if was_held else tournament.misses + (was_thin or bool(tournament.started_at))
    too_many = MAX_MISSES + bool(tournament.started_at)
    if misses >= too_many or Sanction.objects.barring().filter(user=tournament.organiser_id):
        discontinue(tournament)
        return
    following = Tournament.objects.create(
        starts_at=next_start(tournament),
        series=tournament.series_code,
        misses=misses,
        edition=tournament.edition + 1,
        due_at=timezone.now(),
        **{name: getattr(tournament, name) for name in _SAME},
    )
    inbox.tell(_regulars(tournament), Kind.PLANNED, following.code, title=following.notice_title)


def discontinue(tournament: Tournament) -> None:
    """Say that no week follows this one."""
    tournament.edition += 1
    told = _regulars(tournament)
    if tournament.phase == Phase.UPCOMING or tournament.cancellation == Cancellation.ORGANISER:
        told.discard(tournament.organiser_id)
    inbox.tell(told, Kind.DISCONTINUED, tournament.code, title=tournament.name)


def announce(tournament: Tournament) -> None:
    """A new one, to its club if it has one."""
    told = _regulars(tournament) - {tournament.organiser_id}
    inbox.tell(told, Kind.PLANNED, tournament.code, title=tournament.notice_title)


def latest(tournament: Tournament) -> Tournament:
    """The week that says how its series stands."""
    return _weeks(tournament).latest("pk") if tournament.zone else tournament


def following(tournament: Tournament) -> Tournament | None:
    """The one of its series that can be joined now."""
    if tournament.weekly_at is None or tournament.phase == Phase.UPCOMING:
        return None
    return Tournament.objects.filter(phase=Phase.UPCOMING, series=tournament.series_code).first()


def _weeks(tournament: Tournament) -> QuerySet[Tournament]:
    code = tournament.series_code
    return Tournament.objects.filter(Q(code=code) | Q(series=code))


def _regulars(tournament: Tournament) -> set[int]:
    """Its club. Or else its organiser, and those who have joined it lately."""
    if tournament.club:
        return members.reachable(tournament.club, tournament.organiser_id)
    lately = _weeks(tournament).order_by("-pk").values("pk")[: MAX_MISSES + 1]
    entrants = Entrant.objects.filter(tournament__in=lately, departure="")
    user_ids = {tournament.organiser_id, *entrants.values_list("user", flat=True)}
    return user_ids - Block.objects.apart_from(tournament.organiser_id)
