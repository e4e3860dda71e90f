"""A seat at a match, and who holds it."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.engine.sides import TEAMS
from games.matches import timing
from games.matches.choices import (
    BotLevel,
    Clock,
    SeatColor,
    Stakes,
    Status,
)
from runtime.sql import among

GUEST_NAME_LENGTH = 20
GUEST_FACE = "🙂"


def shown_place(place: int, *, teams: bool) -> int:
    """Two players are ahead of the losing partners, but of two teams theirs is the second."""
    return min(place, 2) if teams else place


class SeatQuerySet(models.QuerySet["Seat"]):
    def owned_by(self, user_id: int) -> Self:
        return self.filter(Q(user=user_id) | Q(guest_of=user_id))

    def in_hand_of(self, user_id: int) -> Self:
        """The seats that this user plays, a guest's too, until they resign or finish."""
        return self.owned_by(user_id).filter(match__ended_at=None, place=None)

    def ever_held_by(self, user_id: int) -> Self:
        earlier = Seat.objects.filter(former_holders__user=user_id).values("pk")
        return self.filter(Q(user=user_id) | Q(pk__in=earlier))

    def credited_to(self, user_id: int) -> Self:
        """Those whose result counts for this user."""
        return self.earned().filter(Q(user=user_id, since=None) | Q(credit=user_id))

    def earned(self) -> Self:
        """Without those that were spared in a casual match, which are neither wins nor losses."""
        return self.exclude(~Q(match__stakes=Stakes.RATED), spared=True)

    def awaited_from(self, user_ids: Collection[int]) -> Self:
        """The seats that these users must play now: on turn, or away at the risk of a forfeit."""
        theirs = Q(user__in=among(user_ids)) | Q(guest_of__in=among(user_ids))
        is_fixture = Q(~Q(match__tournament_code=""), match__bends=False)
        binding = Q(match__paired=True) | Q(match__stakes=Stakes.RATED) | is_fixture
        on_turn = Q(color=models.F("match__turn"), away_since=None)
        return self.filter(
            theirs,
            on_turn | Q(binding, away_since__isnull=False),
            match__ended_at=None,
            match__status=Status.PLAYING,
            match__paused_at=None,
            place=None,
        )

    def partners_of(self, user_id: int) -> Self:
        """In finished matches."""
        own = Seat.objects.credited_to(user_id).filter(
            match__teams=True, match__status=Status.FINISHED
        )
        together = Q()
        for team in TEAMS:
            together |= Q(color__in=team, match__in=own.filter(color__in=team).values("match"))
        return self.filter(together).exclude(user=user_id)

    def in_paired_play(self, user_ids: Iterable[int | None]) -> Self:
        playing = self.filter(match__paired=True, match__status=Status.PLAYING, place=None)
        return playing.filter(user__in=user_ids)


class Seat(models.Model):
    """A user's, a bot's, or a named guest's that is played on some user's device."""

    match = models.ForeignKey(
        "matches.Match", models.PROTECT, related_name="seats", verbose_name=_("match")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="seats",
        verbose_name=_("player"),
    )
    bot = models.CharField(_("bot"), max_length=16, choices=BotLevel, blank=True)
    guest = models.CharField(_("guest"), max_length=GUEST_NAME_LENGTH, blank=True)
    guest_of = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # These two are null unless it has changed hands. The length of the record when it last did,
    since = models.PositiveIntegerField(null=True, blank=True)
    # and, once the match is settled, the user who held it longest, for whom its result counts.
    credit = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    invited = models.BooleanField(_("yet to accept"), default=False)
    # Clockwise from 0, at a table that is waiting. Partners sit opposite.
    position = models.PositiveSmallIntegerField(_("position"), default=0, db_default=0)
    chosen_color = models.CharField(
        max_length=8, choices=SeatColor, blank=True, default="", db_default=""
    )
    # Given when the match starts.
    color = models.CharField(_("color"), max_length=8, choices=SeatColor, blank=True)
    # Known at the end, or on resigning or finishing.
    place = models.PositiveSmallIntegerField(_("place"), null=True, blank=True)
    # It gains and loses nothing: its partner let it down, or as `stakes.spared` has it.
    spared = models.BooleanField(_("spared"), default=False, db_default=False)
    # Counted when the match is settled.
    captures = models.PositiveIntegerField(_("captures"), default=0)
    pawns_lost = models.PositiveIntegerField(_("pawns lost"), default=0)
    most_in_a_turn = models.PositiveSmallIntegerField(default=0, db_default=0)  # captures
    blockades = models.PositiveIntegerField(default=0, db_default=0)
    played_out = models.BooleanField(default=False, db_default=False)  # as in `tally.Tally`
    # From 0 to 100, once the match is assessed. The second is in percent, rounded down.
    accuracy = models.PositiveSmallIntegerField(_("accuracy"), null=True, blank=True)
    lowest_chance = models.PositiveSmallIntegerField(null=True, blank=True)

    bank = models.DurationField(_("time in the bank"), default=timedelta)
    missed_turns = models.PositiveSmallIntegerField(_("turns missed in a row"), default=0)
    away_since = models.DateTimeField(_("away since"), null=True, blank=True)
    # Set by a forfeit or a no-show.
    walked_out_at = models.DateTimeField(_("walked out"), null=True, blank=True)
    seen_at = models.DateTimeField(_("last at the table"), auto_now_add=True)
    connected = models.BooleanField(_("connected"), default=True)
    agrees = models.BooleanField(default=False, db_default=False)  # to the match's question

    objects = SeatQuerySet.as_manager()

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_per_player"),
            models.UniqueConstraint(
                fields=["match", "color"], condition=~Q(color=""), name="one_seat_per_color"
            ),
            models.CheckConstraint(
                condition=Q(user__isnull=False, bot="", guest="")
                | Q(~Q(bot=""), user=None, guest="")
                | Q(~Q(guest=""), user=None, bot=""),
                name="seat_has_one_holder",
            ),
        ]

    def __str__(self) -> str:
        name = self.user.full_name if self.user else self.name
        return f"{name} ({self.get_color_display()})" if self.color else name

    @property
    def owner_id(self) -> int | None:
        """Who plays the seat: its user, or whoever's guest it is, and nobody for a bot."""
        return self.user_id or self.guest_of_id

    @property
    def name(self) -> str:
        if self.user and self.shows_handle(self.match.seats.all()):
            return self.user.full_name
        return names.isolate(self.plain_name(self.match.seats.all()))

    def plain_name(self, seats: Iterable["Seat"]) -> str:
        if self.user:
            return self.user.plain_name
        return self.guest or BotLevel(self.bot).name_at_table(self.bot_number(seats))

    def shows_handle(self, seats: Collection["Seat"]) -> bool:
        if not self.user or self.user.plain_name == self.user.username:
            return False
        others = (seat.plain_name(seats) for seat in seats if seat.pk != self.pk)
        mine = self.user.plain_name
        return self.match.among_strangers or any(names.look_alike(mine, one) for one in others)

    @property
    def deadline(self) -> datetime:
        """For a seat that is on turn, or away from a match that it must stay at."""
        allowed = timing.ALLOWANCES[Clock(self.match.clock)]
        if self.away_since:
            return self.away_since + allowed.to_forfeit
        return self.match.ready_at + allowed.per_action + self.bank

    @property
    def shown_place(self) -> int | None:
        return self.place and shown_place(self.place, teams=self.match.teams)

    @property
    def face(self) -> str:
        return self.user.face if self.user else BotLevel(self.bot).face if self.bot else GUEST_FACE

    def bot_number(self, seats: Iterable["Seat"]) -> int | None:
        """Its number among the table's bots of its level, if there are several."""
        alike = sorted(seat.pk for seat in seats if seat.bot == self.bot)
        return alike.index(self.pk) + 1 if self.bot and len(alike) > 1 else None
