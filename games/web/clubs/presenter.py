"""The pushed parts of a club's page: its members, who is here, and its open tables."""

from datetime import timedelta
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import User
from games.clubs import claims, handles
from games.clubs.models import Claim, Club
from games.lobby import presence
from games.tournaments import cups, evenings
from games.tournaments.models import Tournament
from games.web.board import listing

TABLES_LISTED = 20
FACES_LISTED = 24
GATHERING = timedelta(seconds=20)  # for so long, an evening takes along whoever has this page open


class Room(NamedTuple):
    code: str
    members: list[User]
    owner_id: int
    here: frozenset[int]
    tables: list[listing.Row]
    revisions: list[int]  # makes a change of seats a change of the room
    claims: list[Claim]
    cup: Tournament | None  # that leads the page
    cup_phase: str  # makes its start a change of the room
    evening: Tournament | None
    entered: frozenset[int]  # in that
    is_gathering: bool  # whether it has just been called

    @classmethod
    def of(cls, club: Club) -> "Room":
        member_ids = club.members.values("user")
        members = User.objects.filter(pk__in=member_ids).only("username", "display_name", "avatar")
        handles.drop(club, members)
        here = presence.online().filter(pk__in=member_ids).values_list("pk", flat=True)
        tables = list(club.matches.open().with_players().order_by("-status", "-pk")[:TABLES_LISTED])
        cup, evening = cups.at_hand(club.pk).first(), evenings.running().filter(club=club).first()
        return cls(
            club.code,
            sorted(members, key=lambda member: member.plain_name.casefold()),
            club.owner_id,
            frozenset(here),
            listing.rows(tables, None),
            [table.revision for table in tables if not table.started_at],
            list(claims.waiting(club)),
            cup,
            cup.phase if cup else "",
            evening,
            frozenset(evening.entrants.values_list("user", flat=True) if evening else ()),
            bool(evening and evening.created_at > timezone.now() - GATHERING),
        )

    def admits(self, user_id: int) -> bool:
        return any(member.pk == user_id for member in self.members)

    def members_but(self, apart: set[int]) -> list[User]:
        return [member for member in self.members if member.pk not in apart]

    def render(self, user_id: int, apart: set[int]) -> SafeString:
        """Makes no query."""
        shown = self.here - apart - {user_id}
        here = [one for one in self.members if one.pk in shown]
        tables = [row for row in self.tables if apart.isdisjoint(s.user_id for s in row.seats)]
        with_room = [row for row in tables if row.free_seats]
        may_begin = not self.cup or evenings.may_begin_beside(self.cup, self.owner_id, user_id)
        context = {
            "code": self.code,
            "here": here[:FACES_LISTED],
            "more": len(here[FACES_LISTED:]),
            "is_alone": len(self.members) == 1,
            "with_room": with_room,
            "full": [row for row in tables if not row.free_seats],
            "filling": with_room[0] if with_room else None,
            "cup": self.cup,
            "evening": self.evening,
            "may_play_together": may_begin or self.evening,
            "is_called": self.is_gathering and not self.cup and user_id not in self.entered,
        }
        return render_to_string("clubs/room.html", context)

    def claims_for(self, user_id: int) -> SafeString:
        """Makes no query."""
        context = {
            "code": self.code,
            "user_id": user_id,
            "claims": [one for one in self.claims if claims.concerns(one, self.owner_id, user_id)],
            "owner": next((one for one in self.members if one.pk == self.owner_id), None),
            "online": self.here,
        }
        return render_to_string("clubs/claims.html", context)


def roster(members: list[User], owner_id: int) -> SafeString:
    """With their count. Makes no query."""
    return render_to_string("clubs/members.html", {"members": members, "owner_id": owner_id})
