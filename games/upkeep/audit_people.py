"""The audit's checks of accounts, friends, clubs and notices. Each is one query."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import Block
from games.clubs.models import Claim, Club, Membership
from games.flows import close_account
from games.friends.models import Friendship
from games.matches.models import Match
from games.notices.kinds import Kind
from games.notices.models import Notice


def check() -> Iterator[str]:
    back = Friendship.objects.filter(user=OuterRef("friend"), friend=OuterRef("user"))
    block = Block.objects.filter(
        Q(blocker=OuterRef("user"), blocked=OuterRef("friend"))
        | Q(blocker=OuterRef("friend"), blocked=OuterRef("user"))
    )
    member = Membership.State.MEMBER
    owner = Membership.objects.filter(club=OuterRef("pk"), user=OuterRef("owner"), state=member)
    faults: dict[str, QuerySet[Any]] = {
        "friendships hold only one way": Friendship.objects.filter(
            ~Exists(back.filter(accepted=True)), accepted=True
        ),
        "friendships have outlasted a block": Friendship.objects.filter(Exists(block)),
        "clubs lack their owner": Club.objects.live().filter(~Exists(owner)),
        "memberships are of a closed club": Membership.objects.exclude(club__closed_at=None),
        "claims are not between two members of one club": Claim.objects.exclude(
            new__club=F("old__club"), new__state=member, old__state=member
        ),
        "matches belong to no known club": Match.objects.filter(club_id__isnull=False).exclude(
            club_id__in=Club.objects.values("pk")
        ),
        "notices are of no known kind": Notice.objects.exclude(kind__in=Kind.values),
    }
    for what, users in close_account.unfinished().items():
        faults[f"closed accounts still have {what}"] = users
    for fault, rows in faults.items():
        if count := rows.count():
            yield f"site: {count} {fault}"
