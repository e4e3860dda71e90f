"""What a player does in a club. Each raises RefusedError, or can be done twice unharmed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Block, User
from games.clubs.models import Club, Membership
from games.engine import Rules
from games.friends import approach
from games.matches import admission, revisions, tables
from games.matches.choices import Clock, Lineup, Reason, Status
from games.matches.errors import RefusedError
from games.matches.models import Match
from games.notices import inbox
from games.notices.kinds import Kind

MAX_MEMBERS = 500  # counting those who are invited
MAX_CLUBS = 30  # of one player
State = Membership.State


@contextmanager
def locked(code: str) -> Iterator[Club]:
    with transaction.atomic():
        if not (
            club := Club.objects.live().select_for_update(no_key=True).filter(code=code).first()
        ):
            raise RefusedError(_("This club has closed."))
        yield club


def require_member(club: Club, user_id: int) -> None:
    if club.closed_at or club.state_of(user_id) != State.MEMBER:
        raise RefusedError(_("Only the club’s members can do that."))


def join(code: str, user_id: int, key: str = "") -> None:
    with locked(code) as club:
        if (state := club.state_of(user_id)) == State.MEMBER:
            return
        admission.require_unbarred(user_id)
        if not (club.is_open or key == club.key or state == State.INVITED):
            raise RefusedError(_("That link or invitation no longer works. Ask for a new one."))
        if state == State.REMOVED:
            raise RefusedError(_("You were removed from this club. Only its owner can invite you."))
        _require_welcome(club, user_id, has_a_place=state is not None)
        if Club.objects.joined_by(user_id).count() >= MAX_CLUBS:
            many = _("You are in %(limit)d clubs, which is the limit. Leave one first.")
            raise RefusedError(many % {"limit": MAX_CLUBS})
        club.memberships.update_or_create(user_id=user_id, defaults={"state": State.MEMBER})
        inbox.mark_read(user_id, code)


def invite(code: str, user_id: int, other: User) -> None:
    with locked(code) as club:
        require_member(club, user_id)
        admission.require_unmuted(user_id)  # a stranger would read the club's name
        state = club.state_of(other.pk)
        if state == State.MEMBER:
            raise RefusedError(_("%(name)s is a member already.") % {"name": other.name})
        if state == State.INVITED:
            return
        if state == State.REMOVED and user_id != club.owner_id:
            raise RefusedError(_("Only the owner can invite someone who was removed."))
        approach.require_open(user_id, other)
        admission.require_compatible([user_id, other.pk])
        _require_welcome(club, other.pk, has_a_place=False)
        club.memberships.update_or_create(
            user=other, defaults={"state": State.INVITED, "was_removed": state == State.REMOVED}
        )
        inbox.tell([other.pk], Kind.CLUB_INVITED, code, by=user_id, title=club.name)


def _require_welcome(club: Club, user_id: int, *, has_a_place: bool) -> None:
    if club.owner_id in Block.objects.apart_from(user_id):  # as at a table, the cause is not named
        raise RefusedError(_("This player cannot be in this club now."))
    if not has_a_place and club.memberships.exclude(state=State.REMOVED).count() >= MAX_MEMBERS:
        raise RefusedError(_("The club is full, with %(limit)d members.") % {"limit": MAX_MEMBERS})


def leave(code: str, user_id: int) -> None:
    """Or decline an invitation."""
    with locked(code) as club:
        if user_id == club.owner_id:
            raise RefusedError(_("You own this club. First give it to a member, or close it."))
        theirs = club.memberships.filter(user=user_id)
        theirs.filter(state=State.INVITED, was_removed=True).update(state=State.REMOVED)
        theirs.exclude(state=State.REMOVED).delete()
        inbox.mark_read(user_id, code)


def rules_for(club: Club, lineup: Lineup) -> Rules:
    play_on = club.rules.play_on and lineup not in (Lineup.DUEL, Lineup.TEAMS)
    return replace(club.rules, teams=lineup.teams, play_on=play_on)


def start_table(code: str, user_id: int, lineup: Lineup) -> Match:
    """By the house rules, with a call to the members. A member has one such table waiting."""
    with locked(code) as club:
        require_member(club, user_id)
        for waiting in club.matches.filter(host=user_id, status=Status.WAITING, rematch_of=None):
            if waiting.lineup == lineup:
                return waiting
            if (
                waiting.seats.count() == 1
                and (table := revisions.locked(waiting.code)).status == Status.WAITING
            ):
                revisions.call_off(table, Reason.REPLACED)
        terms = tables.Terms(
            rules_for(club, lineup),
            lineup.seat_count,
            clock=Clock(club.clock),
            club_id=club.pk,
            by_name=club.among_strangers,
        )
        match = tables.open_table(user_id, terms)
        inbox.tell(
            reachable(club, user_id), Kind.CLUB_TABLE, match.code, by=user_id, title=club.name
        )
        return match


def reachable(club: Club, user_id: int) -> set[int]:
    """The members whom no block keeps from this user."""
    return set(club.members.values_list("user", flat=True)) - Block.objects.apart_from(user_id)
