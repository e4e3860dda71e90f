"""Queues in which strangers wait, and the matches made from them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import logins
from accounts.models import Block, Sanction, User
from games.engine import PRESETS, Rules
from games.lobby import conduct
from games.lobby.models import Ticket
from games.matches import admission, push, tables
from games.matches.choices import Clock, Lineup, Visibility
from games.matches.errors import RefusedError
from games.matches.models import Match, Seat


class Pool(NamedTuple):
    seat_count: int
    preset: str
    teams: bool = False

    @classmethod
    def of(cls, ticket: Ticket) -> "Pool":
        return cls(ticket.seat_count, ticket.preset, ticket.teams)

    @property
    def lineup(self) -> Lineup:
        return Lineup.of(self.seat_count, self.teams)

    @property
    def rules(self) -> Rules:
        return replace(PRESETS[self.preset], teams=self.teams)


POOLS = [
    Pool(lineup.seat_count, preset, lineup.teams)
    for lineup in (Lineup.DUEL, Lineup.FOUR, Lineup.TEAMS)
    for preset in ("quick", "official", "relaxed")
]
NEEDS_PASSWORD = _("To play strangers, first keep your account by adding a password.")
CLOCK = Clock.STANDARD
# A ticket outlives its socket only when a server is killed.
ORPHANED_AFTER = timedelta(minutes=1)


def find(lineup: str, preset: str) -> Pool | None:
    return next((pool for pool in POOLS if (pool.lineup, pool.preset) == (lineup, preset)), None)


def queues() -> dict[Pool, dict[int, str]]:
    """The names of those who are waiting, by id."""
    waiting: dict[Pool, dict[int, str]] = {pool: {} for pool in POOLS}
    for held in Ticket.objects.live().select_related("user"):
        waiting[Pool.of(held)][held.user_id] = held.user.full_name
    return waiting


def paired_match(user_id: int) -> Match | None:
    """The match against strangers that the user is in. There is no queueing meanwhile."""
    match_ids = list(Seat.objects.in_paired_play([user_id]).values_list("match", flat=True))
    return Match.objects.get(pk=min(match_ids)) if match_ids else None


@transaction.atomic
def enter(
    user_id: int, pool: Pool, channel: str, session_key: str = "", since: datetime | None = None
) -> bool:
    """Queue the user here and nowhere else, or raise RefusedError. Say whether to warn them."""
    User.objects.locked(user_id)
    admission.require_unbarred(user_id)
    admission.require_password(user_id, str(NEEDS_PASSWORD))
    conduct.require_good_standing(walk_outs := conduct.recent_walk_outs(user_id))
    leave(user_id)
    if not paired_match(user_id):
        now = timezone.now()
        Ticket.objects.create(
            user_id=user_id,
            channel=channel,
            session_key=session_key,
            joined_at=since or now,
            seen_at=now,
            **pool._asdict(),
        )
    return bool(walk_outs)


def leave(user_id: int) -> None:
    Ticket.objects.filter(user=user_id).delete()
    push.calls([user_id])


def drop(channel: str) -> None:
    Ticket.objects.filter(channel=channel).delete()


def pair() -> None:
    """Start a match for every full table's worth of tickets."""
    if not Ticket.objects.exists():
        return
    began_elsewhere = Seat.objects.filter(
        user=OuterRef("user"), match__started_at__gt=OuterRef("joined_at")
    )
    orphaned = Q(seen_at__lt=timezone.now() - ORPHANED_AFTER)
    barred = Q(user__in=Sanction.objects.barring().values("user"))
    Ticket.objects.filter(orphaned | barred | Exists(began_elsewhere)).delete()
    tickets = list(Ticket.objects.live())
    for pool in POOLS:
        waiting = {one.user_id: one.pk for one in tickets if Pool.of(one) == pool}
        if len(waiting) < pool.seat_count:
            continue
        for group in groups(list(waiting), pool.seat_count, Block.objects.apart(waiting)):
            with suppress(RefusedError):  # a block or a sanction has just come between them
                _start(pool, [waiting[user_id] for user_id in group])


def groups(waiting: list[int], size: int, apart: Mapping[int, set[int]]) -> Iterator[list[int]]:
    """Fill tables in the order of waiting. Whoever fits with too few holds up nobody else."""
    while len(waiting) >= size:
        group: list[int] = []
        for user_id in waiting:
            if len(group) < size and apart[user_id].isdisjoint(group):
                group.append(user_id)
        if len(group) == size:
            yield group
        done = group if len(group) == size else group[:1]
        waiting = [user_id for user_id in waiting if user_id not in done]


@transaction.atomic
def _start(pool: Pool, ticket_ids: list[int]) -> None:
    """One table at a time, so that no move waits for a whole crowd to be paired."""
    held = Ticket.objects.filter(pk__in=ticket_ids)
    keys = list(held.exclude(session_key="").values_list("session_key", flat=True))
    if ended := [key for key, login in logins.current(keys).items() if not login]:
        held.filter(session_key__in=ended).delete()  # its socket takes a few seconds to notice
    # Locked, so that leaving the queue comes wholly before pairing or wholly after.
    user_ids = list(held.select_for_update().order_by("pk").values_list("user", flat=True))
    if len(user_ids) == pool.seat_count:
        terms = tables.Terms(
            pool.rules, pool.seat_count, Visibility.PUBLIC, CLOCK, paired=True, rated=True
        )
        tables.create(user_ids[0], terms, [Seat(user_id=user_id) for user_id in user_ids])
        held.delete()
