"""A table's rooms: who is in which, what they see, and what they may say."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block
from games.chat.models import TEAM_ROOMS, Message, Room, TextChoice
from games.matches import admission
from games.matches.errors import RefusedError
from games.matches.models import Match, Seat, SeatQuerySet
from runtime import sockets
from runtime.sql import run, slots

# Long enough to talk a match over. Old tables are not to become a way to reach someone.
OPEN_AFTER_THE_END = timedelta(hours=1)


class Member(NamedTuple):
    """One user at one table."""

    match: Match
    user_id: int
    room: Room
    apart: set[int]
    has_company: bool
    wants_text: bool
    can_type: bool  # if they want to, and so does someone who could read it
    team_room: Room | None = None  # if their partner has an account
    can_type_to_partner: bool = False
    may_type: bool = True  # not with a name only, among strangers

    @property
    def is_open(self) -> bool:
        ended_at = self.match.ended_at
        return not ended_at or timezone.now() < ended_at + OPEN_AFTER_THE_END

    def can_read(self, message: Message) -> bool:
        allowed = self.wants_text or not message.text or message.author_id == self.user_id
        heard = message.room in (self.room, self.team_room)
        return heard and message.author_id not in self.apart and allowed


class Company(NamedTuple):
    """Who plays at a table, and who has chosen what about typing there."""

    match: Match
    players: dict[int, str]  # with their colors, once they have them
    chosen: dict[int, bool]
    name_only: frozenset[int] = frozenset()  # of the players

    @classmethod
    def at(cls, match: Match) -> "Company":
        """Whoever is invited counts as a player, or they could read the spectators and then sit."""
        choices = TextChoice.objects.filter(match=match).values_list("user", "wanted")
        return cls.of(match, match.seats.select_related("user"), dict(choices))

    @classmethod
    def of(cls, match: Match, seats: Iterable[Seat], chosen: dict[int, bool]) -> "Company":
        users = {seat.user: seat.color for seat in seats if seat.user}
        name_only = frozenset(user.pk for user in users if user.name_only)
        return cls(match, {user.pk: color for user, color in users.items()}, chosen, name_only)

    def _wants_text(self, user_id: int) -> bool:
        match = self.match
        if user_id in self.name_only and match.among_strangers:
            return False
        return self.chosen.get(user_id, not match.among_strangers)

    def member(self, user_id: int, apart: set[int]) -> Member:
        match, wants = self.match, self._wants_text(user_id)
        if user_id not in self.players:
            return Member(match, user_id, Room.SPECTATORS, apart, True, wants, wants)
        others = self.players.keys() - {user_id}
        readers = {other for other in others - apart if wants and self._wants_text(other)}
        me = Member(match, user_id, Room.PLAYERS, apart, bool(others), wants, bool(readers))
        me = me._replace(may_type=not (user_id in self.name_only and match.among_strangers))
        for team, room in TEAM_ROOMS.items() if match.teams else ():
            partners = {other for other in others - apart if self.players[other] in team}
            if partners and self.players[user_id] in team:
                return me._replace(team_room=room, can_type_to_partner=bool(partners & readers))
        return me


def enter(match: Match, user_id: int) -> Member:
    return Company.at(match).member(user_id, Block.objects.apart_from(user_id))


def chatty(match_ids: Collection[int]) -> set[int]:
    """Those at which anyone has said or chosen anything. In SQL, since each table's page asks."""
    sql = f"""SELECT id FROM matches_match m WHERE id IN ({slots(match_ids)}) AND (
              EXISTS (SELECT 1 FROM chat_message WHERE match_id = m.id) OR
              EXISTS (SELECT 1 FROM chat_textchoice WHERE match_id = m.id))"""
    return {match_id for [match_id] in run(sql, *match_ids).fetchall()}


def said_in(match: Match, room: str) -> QuerySet[Message]:
    """Newest first."""
    return Message.objects.filter(match=match, room=room).select_related("author").order_by("-pk")


def kept_from(seats: SeatQuerySet) -> Q:
    """What the holder of these seats may not read even as a moderator, of messages or exhibits."""
    kept = Q(room=Room.SPECTATORS, match__in=seats.values("match"))
    for team, room in TEAM_ROOMS.items():
        kept |= Q(room=room, match__in=seats.exclude(color__in=team).values("match"))
    return kept


def say(
    match: Match, user_id: int, *, phrase: str = "", text: str = "", to_partner: bool = False
) -> Message:
    admission.require_unmuted(user_id)
    me = enter(match, user_id)
    if not me.is_open:
        raise RefusedError(_("This chat closed an hour after the match ended."))
    room = me.team_room if to_partner else me.room
    if room is None:
        raise RefusedError(_("You have no partner here who could read that, so it was not sent."))
    if text:
        _require_may_type(me)
    if text and not (me.can_type_to_partner if to_partner else me.can_type):
        raise RefusedError(_("Only phrases can be sent here, until both sides allow typing."))
    message = Message.objects.create(
        match=match, room=room, author_id=user_id, phrase=phrase, text=text, at=timezone.now()
    )
    announce(match.code)
    return message


def _require_may_type(me: Member) -> None:
    if not me.may_type or me.room == Room.SPECTATORS:
        refusal = _("To type to strangers, first keep your account by adding a password.")
        admission.require_password(me.user_id, refusal)


def choose_text(match: Match, user_id: int, wanted: bool) -> None:
    if wanted:
        _require_may_type(enter(match, user_id))
    TextChoice.objects.update_or_create(match=match, user_id=user_id, defaults={"wanted": wanted})
    announce(match.code)


def set_hidden(message: Message, hidden: bool) -> bool:
    """Say whether that is a change."""
    changed = Message.objects.filter(pk=message.pk, hidden=not hidden).update(hidden=hidden)
    announce(message.match.code)
    return bool(changed)


def group(code: str) -> str:
    return f"chat.{code}"


def announce(code: str) -> None:
    """Without the words, since each page is shown only what its own user may read."""
    sockets.after_commit(group(code), sockets.CHANGED)
