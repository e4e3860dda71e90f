"""Speaking in a table's rooms, and coming in to the one that spectators share."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block
from games.chat.company import Company, Member
from games.chat.models import TEAM_ROOMS, Listener, Message, Room, TextChoice
from games.matches import admission
from games.matches.errors import RefusedError
from games.matches.models import FormerHolder, Match, Seat, SeatQuerySet, Spectator
from runtime import sockets
from runtime.sql import among, run, slots


def enter(match: Match, user_id: int) -> Member:
    return Company.at(match).member(user_id, Block.objects.apart_from(user_id))


def let_in_spectators(match_ids: Collection[int]) -> None:
    """Whoever shows as a face at one of these tables can read its chat from now on."""
    known = Listener.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    watching = Spectator.objects.filter(match__in=among(match_ids), match__ended_at=None)
    for one in watching.filter(~Exists(known)).select_related("match") if match_ids else ():
        if one.match.welcomes_spectators and enter(one.match, one.user_id).room:
            _let_in(one.match, one.user_id)
            announce(one.match.code)


def _let_in(match: Match, user_id: int) -> None:
    Listener.objects.bulk_create([Listener(match=match, user_id=user_id)], ignore_conflicts=True)


def chatty(match_ids: Collection[int]) -> set[int]:
    """Those at which anyone has spoken, chosen or listened. In SQL, since each table asks."""
    sql = f"""SELECT id FROM matches_match m WHERE id IN ({slots(match_ids)}) AND (
              EXISTS (SELECT 1 FROM chat_message WHERE match_id = m.id) OR
              EXISTS (SELECT 1 FROM chat_listener WHERE match_id = m.id) OR
              EXISTS (SELECT 1 FROM chat_textchoice WHERE match_id = m.id))"""
    return {match_id for [match_id] in run(sql, *match_ids).fetchall()}


def said_in(match: Match, room: str) -> QuerySet[Message]:
    """Newest first."""
    tables = _tables_of_the_evening(match) if match.bends and room == Room.TABLE else [match]
    said = Message.objects.filter(match__in=tables, room=room)
    return said.select_related("author").order_by("-pk")


def _tables_of_the_evening(match: Match) -> QuerySet[Match]:
    """They share one room. The club is named for its index."""
    return Match.objects.filter(club_id=match.club_id, tournament_code=match.tournament_code)


def said_at_other_tables(codes: Collection[str]) -> dict[str, tuple[int, int]]:
    """For each that is an evening's: how many messages its room has, and how many are hidden."""
    found, by_evening = {}, {}
    for match in Match.objects.filter(code__in=among(codes), bends=True):
        if match.tournament_code not in by_evening:
            said = said_in(match, Room.TABLE)
            by_evening[match.tournament_code] = said.count(), said.filter(hidden=True).count()
        found[match.code] = by_evening[match.tournament_code]
    return found


def seats_ever_played_by(user_id: int) -> SeatQuerySet:
    """Their guests' too, since those are played on their screen."""
    theirs = Q(user=user_id) | Q(guest_of=user_id)
    return Seat.objects.filter(
        theirs | Q(pk__in=FormerHolder.objects.filter(theirs).values("seat"))
    )


def kept_from(seats: SeatQuerySet) -> Q:
    """What the holder of these seats may not read even as a moderator, of messages or exhibits."""
    kept = Q(room=Room.SPECTATORS, match__in=seats.values("match"))
    for team, room in TEAM_ROOMS.items():
        kept |= Q(room=room, match__in=seats.exclude(color__in=team).values("match"))
    return kept


def say(
    match: Match,
    user_id: int,
    *,
    phrase: str = "",
    text: str = "",
    to_partner: bool = False,
    meant_for: str = "",
) -> Message:
    """`meant_for` is the room that the writer's page showed."""
    admission.require_unmuted(user_id)
    me = _enter_to_speak(match, user_id)
    if not me.is_open:
        raise RefusedError(_("This chat closed an hour after the match ended."))
    room = me.team_room if to_partner else me.room
    if room is None:
        raise RefusedError(_("You have no partner here who could read that, so it was not sent."))
    if meant_for and meant_for != me.room:
        raise RefusedError(_("Other people can read this chat now, so that was not sent."))
    if text:
        _require_may_type(me)
    if text and not (me.can_type_to_partner if to_partner else me.can_type):
        raise RefusedError(_("Only phrases can be sent here, until both sides allow typing."))
    with transaction.atomic():
        if room == Room.TABLE and not me.hears_table:
            _let_in(match, user_id)
        message = Message.objects.create(
            match=match, room=room, author_id=user_id, phrase=phrase, text=text, at=timezone.now()
        )
        for table in _tables_of_the_evening(match) if match.bends else [match]:
            announce(table.code)
    return message


def _enter_to_speak(match: Match, user_id: int) -> Member:
    """The refusal is the same for every cause, so that it gives away no block."""
    me = enter(match, user_id)
    if me.room is None:
        raise RefusedError(_("You cannot join the chat at this table."))
    return me


def _require_may_type(me: Member) -> None:
    is_a_newcomer_among_strangers = me.match.among_strangers and not me.hears_table
    if not me.may_type or me.room == Room.SPECTATORS or is_a_newcomer_among_strangers:
        refusal = _("To type to strangers, first keep your account by adding a password.")
        admission.require_password(me.user_id, refusal)


def choose_text(match: Match, user_id: int, wanted: bool) -> None:
    if wanted:
        _require_may_type(_enter_to_speak(match, user_id))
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
