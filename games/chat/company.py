"""Who is at a table, which room each of them speaks in, and what each can read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.apps import apps
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.chat.models import TEAM_ROOMS, Listener, Message, Room, TextChoice
from games.matches.models import FormerHolder, Match, Seat, Spectator

# Long enough to talk a match over. Old tables are not to become a way to reach someone.
OPEN_AFTER_THE_END = timedelta(hours=1)
MAX_LISTENERS = 100  # at one table, since its chat names them all

_TEAM_ROOM_OF: dict[str, Room] = {c: room for team, room in TEAM_ROOMS.items() for c in team}


class Spell(NamedTuple):
    """A time for which a user played a seat, as its holder or for a guest."""

    user: User
    color: str
    is_own: bool
    began: datetime | None  # None for a seat's first holder
    ended: datetime | None  # None for its present one

    def covers(self, at: datetime) -> bool:
        return (self.began or at) <= at and (self.ended is None or at < self.ended)

    @property
    def team_room(self) -> Room | None:
        return _TEAM_ROOM_OF.get(self.color) if self.is_own else None


class Member(NamedTuple):
    """One user at one table."""

    match: Match
    user_id: int
    room: Room | None  # in which they speak, unless they are shut out
    apart: set[int]
    spells: Sequence[Spell]
    is_player: bool
    hears_table: bool  # the shared room
    has_company: bool
    wants_text: bool
    can_type: bool  # if they want to, and so does someone who could read it
    may_type: bool  # not with a name only, among strangers
    team_room: Room | None  # if their partner has an account
    can_type_to_partner: bool

    @property
    def is_open(self) -> bool:
        ended_at = self.match.ended_at
        return not ended_at or timezone.now() < ended_at + OPEN_AFTER_THE_END

    def can_read(self, message: Message) -> bool:
        allowed = self.wants_text or not message.text or message.author_id == self.user_id
        return allowed and message.author_id not in self.apart and self._hears(message)

    def _hears(self, message: Message) -> bool:
        """A change of seats opens nothing that was said behind their back."""
        held = [spell for spell in self.spells if spell.covers(message.at)]
        match message.room:
            case Room.TABLE:
                return self.hears_table or bool(held)
            case Room.PLAYERS:
                return bool(held)
            case Room.SPECTATORS:
                return not (held or self.is_player)
        return any(spell.team_room == message.room for spell in held)


@dataclass(frozen=True)
class Company:
    """Who plays at a table or has, who has listened, and what they have chosen about typing."""

    match: Match
    spells: Sequence[Spell]
    chosen: Mapping[int, bool] = field(default_factory=dict)
    listeners: Mapping[User, bool] = field(default_factory=dict)  # with whether they are here
    club_members: frozenset[int] = frozenset()  # at a club's evening, whose chat is theirs

    @classmethod
    def at(cls, match: Match) -> "Company":
        return cls.of(match, list(match.seats.select_related("user", "guest_of")))

    @classmethod
    def of(cls, match: Match, seats: Sequence[Seat], *, is_quiet: bool = False) -> "Company":
        """`is_quiet` says that nobody has chosen or listened there, which saves the queries."""
        spells = [spell for seat in seats for spell in _spells(seat)]
        if is_quiet:
            return cls(match, spells)
        chosen = TextChoice.objects.filter(match=match).values_list("user", "wanted")
        came = listeners().filter(match=match).select_related("user").order_by("pk")
        here = {one.user: one.is_here for one in came}  # type: ignore[attr-defined]
        members = _members_of(match.club_id) if match.bends else frozenset()
        return cls(match, spells, dict(chosen), here, members)

    @cached_property
    def players(self) -> dict[int, Spell]:
        """Whoever is invited counts, or they could read the spectators and then sit."""
        held = (spell for spell in self.spells if spell.ended is None)
        return {spell.user.pk: spell for spell in sorted(held, key=lambda spell: spell.is_own)}

    @cached_property
    def spectators(self) -> dict[int, User]:
        """Those without a seat who can read the shared room, in the order in which they came."""
        former = [spell.user for spell in self.spells] if self.match.welcomes_spectators else []
        return {user.pk: user for user in (*self.listeners, *former) if user.pk not in self.players}

    @cached_property
    def _held_to_phrases(self) -> set[int]:
        users = (*self.listeners, *(spell.user for spell in self.spells))
        return {user.pk for user in users if user.name_only and self.match.among_strangers}

    def _wants_text(self, user_id: int) -> bool:
        wanted = self.chosen.get(user_id, not self.match.among_strangers)
        return wanted and user_id not in self._held_to_phrases

    def _room_of(self, user_id: int, apart: set[int]) -> Room | None:
        match, is_player = self.match, user_id in self.players
        if not match.welcomes_spectators:
            return Room.PLAYERS if is_player else Room.SPECTATORS
        # After the end the players may have gone, and would not see who had come to read.
        has_room = not match.ended_at and len(self.listeners) < MAX_LISTENERS
        is_welcome = user_id in self.spectators or has_room
        if match.bends:  # or one table's link would open what is said at all the others
            is_welcome = user_id in self.club_members
        return Room.TABLE if is_player or (is_welcome and apart.isdisjoint(self.players)) else None

    def member(self, user_id: int, apart: set[int]) -> Member:
        room, wants = self._room_of(user_id, apart), self._wants_text(user_id)
        others = {*self.players, *(self.spectators if room == Room.TABLE else ())} - {user_id}
        readers = {other for other in others - apart if wants and self._wants_text(other)}
        seat = self.players.get(user_id)
        team_room = seat.team_room if seat and self.match.teams else None
        team = {pk for pk, one in self.players.items() if team_room and one.team_room == team_room}
        is_crowd = room == Room.SPECTATORS or (room is not None and self.match.bends)
        has_come_in = user_id in self.spectators or user_id in self.club_members
        partners = team & others - apart
        return Member(
            match=self.match,
            user_id=user_id,
            room=room,
            apart=apart,
            spells=[spell for spell in self.spells if spell.user.pk == user_id],
            is_player=seat is not None,
            hears_table=seat is not None or (room is not None and has_come_in),
            has_company=is_crowd or bool(room and others),
            wants_text=wants,
            can_type=wants if is_crowd else bool(room and readers),
            may_type=user_id not in self._held_to_phrases,
            team_room=team_room if partners else None,
            can_type_to_partner=bool(partners & readers),
        )


def listeners() -> QuerySet[Listener]:
    """Each with `is_here`."""
    watching = Spectator.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    return Listener.objects.annotate(is_here=Exists(watching))


def _members_of(club_id: int | None) -> frozenset[int]:
    """By the model's name, since clubs import this package."""
    rows = apps.get_model("clubs.Membership").objects.filter(club=club_id, state="member")
    return frozenset(rows.values_list("user", flat=True))


def _spells(seat: Seat) -> Iterator[Spell]:
    holders: list[Seat | FormerHolder] = [seat]
    if seat.since is not None:
        holders[:0] = seat.former_holders.select_related("user", "guest_of")
    began = None
    for holder in holders:
        ended = holder.at if isinstance(holder, FormerHolder) else None
        if user := holder.user or holder.guest_of:
            yield Spell(user, seat.color, holder.user is not None, began, ended)
        began = ended
