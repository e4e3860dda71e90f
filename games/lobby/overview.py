"""What the lobby shows to everyone."""

from typing import NamedTuple

from django.db.models import Count, F
from django.db.models.functions import Lower
from django.utils import timezone

from accounts.models import Sanction
from games.friends import approach
from games.lobby import pairing, presence
from games.matches import timing
from games.matches.choices import Status, Visibility
from games.matches.models import Match
from games.people import sight

MATCHES_LISTED = 12
NAMES_LISTED = 40

Listed = tuple[int, str, str, str]  # a user's id, handle, display name and avatar


class Overview(NamedTuple):
    queues: dict[pairing.Pool, dict[int, str]]
    tables: list[Match]
    table_revisions: list[int]  # makes a change of seats a change of the overview
    in_play: list[Match]
    online: list[Listed]  # of those whom anyone may see and challenge
    unlisted: int  # how many more of them there are
    online_ids: frozenset[int]  # of all, for a viewer's own circle
    barred_ids: frozenset[int]  # who can take no challenge


def read() -> Overview:
    recently = timezone.now() - timing.TO_DISCONNECT
    public = Match.objects.open().filter(visibility=Visibility.PUBLIC).with_players()
    # A table whose host has gone would only keep its newcomers waiting.
    joinable = (
        public.filter(status=Status.WAITING, host__seen_at__gt=recently)
        .alias(taken=Count("seats"))
        .filter(taken__lt=F("seat_count"))
    )
    tables = list(joinable.order_by("pk")[:MATCHES_LISTED])
    attended = public.filter(
        status=Status.PLAYING, seats__user__isnull=False, seats__connected=True
    )
    online = presence.online()
    barred = Sanction.objects.barring().values_list("user", flat=True)
    for_anyone = approach.open_to_all(sight.public(online)).exclude(pk__in=barred)
    by_name = for_anyone.order_by(Lower("username"))
    listed = list(by_name.values_list("pk", "username", "display_name", "avatar")[:NAMES_LISTED])
    return Overview(
        queues=pairing.queues(),
        tables=tables,
        table_revisions=[table.revision for table in tables],
        in_play=list(attended.distinct().order_by("-pk")[:MATCHES_LISTED]),
        online=listed,
        unlisted=for_anyone.count() - NAMES_LISTED if len(listed) == NAMES_LISTED else 0,
        online_ids=frozenset(online.values_list("pk", flat=True)),
        barred_ids=frozenset(barred),
    )
