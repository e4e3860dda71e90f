"""What a table that is not in play shows of other things: its score, its next table, its club."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import User
from games.chat.models import Listener
from games.clubs.models import Club
from games.friends import approach
from games.friends.models import Friendship
from games.lobby import rematches
from games.matches import score, timing
from games.matches.choices import OPEN, PLAYED, Reason, Status, Visibility, Wish
from games.matches.models import FormerHolder, Match
from games.matches.snapshot import Snapshot
from games.web.table import earned
from games.web.table.earned import Earned


class Sequel(NamedTuple):
    """Read once for all the pages of a table, which are then drawn with no query."""

    earned: Mapping[int, Earned] = {}  # by user
    scores: tuple[score.Score, ...] = ()
    following: Match | None = None
    company: frozenset[int | None] = frozenset()  # who may know of it, if it is private
    unwanted: frozenset[int] = frozenset()  # who would be refused a rematch
    befrienders: frozenset[int] = frozenset()  # who have someone here to add as a friend
    club_code: str = ""
    members: frozenset[int] = frozenset()
    previous_code: str = ""  # of a rematch that has expired
    played_that: frozenset[int | None] = frozenset()


def read(match: Snapshot, viewer_ids: Collection[int | None]) -> Sequel:
    sequel = Sequel(earned.read(match, viewer_ids))
    if match.status == Status.FINISHED:
        sequel = sequel._replace(befrienders=_befrienders(match))
    if match.on_turn or match.tournament_code:
        return sequel
    sequel = sequel._replace(scores=tuple(score.of(match)))
    if match.status in PLAYED:
        rematches_of = Match.objects.filter(rematch_of=match.match_id)
        following = rematches_of.exclude(status=Status.CANCELLED).first()
        sequel = sequel._replace(following=following, unwanted=_unwanted(match))
        if following and is_fresh(match):
            sequel = sequel._replace(company=_company(match, following))
    if match.is_rematch and match.reason == Reason.EXPIRED:
        previous = Match.objects.get(rematches=match.match_id)
        owners = frozenset(seat.owner_id for seat in previous.seats.all() if seat.owner_id)
        sequel = sequel._replace(previous_code=previous.code, played_that=owners)
    is_over = match.club_id and match.status not in OPEN
    if is_over and (club := Club.objects.live().filter(pk=match.club_id or 0).first()):
        members = frozenset(club.members.values_list("user", flat=True))
        sequel = sequel._replace(club_code=club.code, members=members)
    return sequel


def is_fresh(match: Snapshot) -> bool:
    """Whether those who played and watched it may still be together."""
    return timezone.now() - match.ready_at < timing.SITTING


def context(match: Snapshot, sequel: Sequel, user_id: int | None) -> dict[str, Any]:
    """For table/score.html and table/again.html."""
    following, is_strict = sequel.following, rematches.is_strict(match)
    has_played = user_id is not None and any(p.owner_id == user_id for p in match.players)
    can_ask = has_played and bool(following or user_id not in sequel.unwanted)
    if following:
        would_host = following.status == Status.WAITING and following.host_id == user_id
    else:
        would_host = user_id == match.host_id or not match.player(match.host_id)
    # A result's link gets passed on, and must not be the key to a later private match.
    is_public = following is not None and following.visibility == Visibility.PUBLIC
    may_know = is_public or user_id in sequel.company | sequel.members
    is_led = may_know and not (has_played or is_strict) and is_fresh(match)
    watching = match.spectators.get(user_id or 0)
    is_asked_here = not following or following.status == Status.WAITING
    return earned.context(match, sequel.earned.get(user_id or 0, Earned()), user_id) | {
        "scores": sequel.scores,
        "can_rematch": can_ask,
        "is_unwanted": has_played and not can_ask,
        "can_change": can_ask and would_host and not is_strict,
        "can_befriend": user_id in sequel.befrienders,
        "next_code": following.code if following and is_led else "",
        "watching": watching if is_asked_here and not is_strict else None,
        "askers": [one for one in match.spectators.values() if one.wish == Wish.ASKING],
        "previous_code": sequel.previous_code if user_id in sequel.played_that else "",
        "club_code": sequel.club_code if user_id in sequel.members else "",
    }


def _company(match: Snapshot, following: Match) -> frozenset[int | None]:
    """Whoever watched or played before the end, or is offered a seat at the next table."""
    watched = Listener.objects.filter(match=match.match_id).values_list("user", flat=True)
    played = FormerHolder.objects.filter(seat__match=match.match_id).values_list("user")
    seated = following.seats.order_by().values_list("user")
    return frozenset(watched.union(played.order_by(), seated)) - {None}


def _befrienders(match: Snapshot) -> frozenset[int]:
    users = {player.user_id for player in match.players if player.user_id}
    if len(users) < 2:
        return frozenset()
    asked = Friendship.objects.filter(user__in=users, friend__in=users)
    counts = Counter(asked.values_list("user", flat=True))
    return frozenset(user for user in users if counts[user] < len(users) - 1)


def _unwanted(match: Snapshot) -> frozenset[int]:
    """Blocks and sanctions are left to the refusal, since a missing button would betray them."""
    owners = {player.owner_id for player in match.players if player.owner_id}
    if len(owners) < 2:
        return frozenset()
    choosy = list(User.objects.filter(pk__in=owners, friends_only=True))
    too_many = 1 if rematches.is_strict(match) else len(owners) - 1
    return frozenset(
        asker
        for asker in owners
        if sum(not approach.is_open_to(asker, other) for other in choosy) >= too_many
    )
