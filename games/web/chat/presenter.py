"""The pushed part of a table's chat."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts import names
from accounts.models import Block, User
from games.chat import rooms
from games.chat.company import Company, Member
from games.chat.models import TEAM_ROOMS, Message, Phrase, Reaction, Room
from games.matches.models import Match, Seat

SHOWN = 50
READ = 3 * SHOWN  # of each room, since a viewer may not see them all

FACES = 5  # beside the board. A phone has room for fewer, and its styles count the rest


class Face(NamedTuple):
    """A spectator who can read the shared room."""

    user: User
    name: str
    is_here: bool


class Line(NamedTuple):
    message: Message
    name: str
    color: str  # of its author's seat
    is_for_partners: bool


class Drawn(NamedTuple):
    room: SafeString
    watchers: SafeString  # beside the board


@dataclass
class Talk:
    """All the rooms, read once for all who are at the table."""

    company: Company
    seats: list[Seat]
    said: list[Message]  # newest first
    mark: object = None
    _drawn: dict[object, Drawn] = field(default_factory=dict)

    @classmethod
    def at(cls, codes: Collection[str]) -> dict[str, "Talk"]:
        """By the match's code. It takes two queries for all the tables where nobody has chatted."""
        tables: defaultdict[Match, list[Seat]] = defaultdict(list)
        rows = Seat.objects.filter(match__code__in=codes)
        for seat in rows.select_related("match", "user", "guest_of"):
            tables[seat.match].append(seat)
        chatty = rooms.chatty([match.pk for match in tables])
        return {
            match.code: cls._read(match, seats)
            if match.pk in chatty or match.bends
            else cls(Company.of(match, seats, is_quiet=True), seats, [])
            for match, seats in tables.items()
        }

    @classmethod
    def _read(cls, match: Match, seats: list[Seat]) -> "Talk":
        used = [room for room in Room if match.teams or room not in TEAM_ROOMS.values()]
        said = [message for room in used for message in rooms.said_in(match, room)[:READ]]
        said.sort(key=lambda message: -message.pk)
        return cls(Company.of(match, seats), seats, said)

    def is_for(self, user_id: int) -> bool:
        """Not if they have a full table to themselves, and nobody else has ever been there."""
        company = self.company
        people = {*company.spectators, *(spell.user.pk for spell in company.spells)}
        is_shared = people != {user_id} or company.match.bends
        return is_shared or len(self.seats) < company.match.seat_count

    def shown_to(self, me: Member) -> list[Message]:
        """The latest, oldest first."""
        return list(islice(filter(me.can_read, self.said), SHOWN))[::-1]

    def is_unused(self, me: Member) -> bool:
        return not (me.has_company and me.is_open) and not self.shown_to(me)

    def render(self, user_id: int, apart: set[int]) -> Drawn:
        """Makes no query, and is drawn once for all who see the same."""
        me = self.company.member(user_id, apart)
        said = self.shown_to(me)
        lines = tuple((message.pk, message.author_id == user_id) for message in said)
        faces = (
            [face for face in self._faces if face.user.pk not in apart] if me.hears_table else []
        )
        look = (
            me.room,
            me.is_player,
            me.hears_table,
            me.is_open,
            me.has_company,
            me.wants_text,
            me.can_type,
            me.team_room,
            me.may_type,
        )
        if (key := (get_language(), look, lines, tuple(faces))) not in self._drawn:
            here = [face for face in faces if face.is_here]
            context = {
                "me": me,
                "said": [self._line(one) for one in said],
                "is_unused": self.is_unused(me),
                "faces": faces,
                "here": here,
                "at_the_board": here[:FACES],
            }
            self._drawn[key] = Drawn(
                render_to_string("chat/room.html", context),
                render_to_string("chat/watchers.html", context),
            )
        return self._drawn[key]

    @cached_property
    def _faces(self) -> list[Face]:
        """Those who are here come first."""
        company = self.company
        users = company.spectators.values() if company.match.welcomes_spectators else ()
        faces = (Face(user, self._name(user), company.listeners.get(user, False)) for user in users)
        return sorted(faces, key=lambda face: not face.is_here)

    @cached_property
    def _known(self) -> set[int | None]:
        """Whose names need no handle. A spectator must not pass for anyone else at the table."""
        seats, company = self.seats, self.company
        known = {seat.user_id for seat in seats if not seat.shows_handle(seats)}
        if not company.match.among_strangers:
            watching = {pk: user.plain_name for pk, user in company.spectators.items()}
            taken = [*(seat.plain_name(seats) for seat in seats), *watching.values()]
            for pk, name in watching.items():
                if sum(names.look_alike(name, other) for other in taken) == 1:
                    known.add(pk)
        return known

    def _name(self, user: User) -> str:
        return user.name if user.pk in self._known else user.full_name

    def _line(self, message: Message) -> Line:
        seat = self.company.players.get(message.author_id)
        color, is_for_partners = seat.color if seat else "", message.room in TEAM_ROOMS.values()
        return Line(message, self._name(message.author), color, is_for_partners)


class Chat(NamedTuple):
    drawn: Drawn | None = None  # None for a page that has been pushed it already
    is_unused: bool = False
    phrases: Sequence[tuple[str, Any]] = Phrase.choices
    reactions: Sequence[Reaction] = tuple(Reaction)


def for_page(code: str, user_id: int | None) -> Chat | None:
    """Not for a visitor, who could be a player reading the spectators."""
    if not user_id or not (talk := Talk.at([code])[code]).is_for(user_id):
        return None
    apart = Block.objects.apart_from(user_id)
    return Chat(talk.render(user_id, apart), talk.is_unused(talk.company.member(user_id, apart)))
