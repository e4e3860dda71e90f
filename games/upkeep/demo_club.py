"""The demo's friends, and its club with a weekly tournament to come."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from itertools import pairwise

from django.utils import timezone

from accounts.models import User
from games.clubs import members, owning
from games.friends.models import Friendship
from games.matches.choices import Visibility
from games.matches.models import Match
from games.tournaments import organising
from games.tournaments.models import Tournament
from games.upkeep import demo_cup

EVENING = time(18)
TERMS = {
    "name": "Demo Club",
    "description": "Open to all. Join, and start a table.",
    "is_open": True,
}


def found(cast: Sequence[User]) -> None:
    """The club takes the demo's matches for its own, so that its table of wins is not empty."""
    Friendship.objects.bulk_create(
        (
            Friendship(user=user, friend=friend, accepted=True)
            for pair in pairwise(cast)
            for user, friend in (pair, pair[::-1])
        ),
        ignore_conflicts=True,
    )
    club = owning.create(cast[0].pk, TERMS)
    for user in cast[1:]:
        members.join(club.code, user.pk)
    Match.objects.filter(host__in=cast, tournament_code="").update(club_id=club.pk)
    if not Tournament.objects.open().filter(club=club).exists():
        start = datetime.combine(timezone.now().date() + timedelta(days=3), EVENING, UTC)
        weekly = {"starts_at": start, "zone": "UTC", "weekly_at": EVENING, "club": club}
        named = {"name": "Demo Club Night", "visibility": Visibility.PRIVATE}
        organising.create(cast[0].pk, demo_cup.TERMS | weekly | named, plays=False)
