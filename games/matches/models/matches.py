"""A match, from its waiting table to its result."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from accounts.models.site import CODE_ALPHABET
from games import engine
from games.engine.board import SEATING
from games.matches import colors, log
from games.matches.choices import (
    Clock,
    Coach,
    Lineup,
    Preset,
    Question,
    Reason,
    SeatColor,
    Stakes,
    Status,
    Visibility,
)
from games.matches.models.seats import Seat

CODE_LENGTH = 10


def new_code() -> str:
    """About 50 bits, since it is the only key to a private match."""
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


class MatchQuerySet(models.QuerySet["Match"]):
    def open(self) -> Self:
        return self.filter(ended_at=None)

    def open_for(self, user_id: int) -> Self:
        return self.filter(pk__in=Seat.objects.in_hand_of(user_id).values("match")).order_by("-pk")

    def history_for(self, user_id: int | None) -> Self:
        """The finished matches that a list may show: public ones, and this user's own."""
        listed = Q(visibility=Visibility.PUBLIC)
        if user_id is not None:
            listed |= Q(pk__in=Seat.objects.ever_held_by(user_id).values("match"))
        return self.filter(listed, status=Status.FINISHED)

    def with_seat_of(self, user_id: int) -> Self:
        """Those in which the user has a seat, or had it at the end."""
        return self.filter(pk__in=Seat.objects.filter(user=user_id).values("match"))

    def played_by(self, user_id: int) -> Self:
        """Even for a while."""
        return self.filter(pk__in=Seat.objects.ever_held_by(user_id).values("match"))

    def counted(self) -> Self:
        """Those that ratings are made of."""
        return self.filter(
            stakes=Stakes.RATED, status=Status.FINISHED, settled_as__isnull=False, voided_at=None
        )

    def with_players(self) -> Self:
        seats = Seat.objects.select_related("user").order_by("place", "pk")
        return self.prefetch_related(models.Prefetch("seats", seats))


class Match(models.Model):
    """A table and the match played at it. Its log is the truth: `seq` and `turn` follow from it."""

    code = models.CharField(_("code"), max_length=CODE_LENGTH, unique=True, default=new_code)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("host")
    )
    options = models.JSONField(_("options"))
    preset = models.CharField(_("rules"), max_length=16, choices=Preset, default=Preset.CUSTOM)
    seat_count = models.PositiveSmallIntegerField(_("seats"))
    teams = models.BooleanField(_("teams"), default=False, db_default=False)  # as in `options`
    visibility = models.CharField(_("visibility"), max_length=16, choices=Visibility)
    clock = models.CharField(_("clock"), max_length=16, choices=Clock, default=Clock.NO_RUSH)
    stakes = models.CharField(_("stakes"), max_length=16, choices=Stakes, default=Stakes.CASUAL)
    # Between strangers, who must turn up at once and can be in one such match only.
    paired = models.BooleanField(_("paired"), default=False)
    # A stranger was invited by name, or the club is open. See games/people/strangers.py.
    by_name = models.BooleanField(_("invited by name"), default=False, db_default=False)
    # These two are not foreign keys, since those point the other way.
    tournament_code = models.CharField(
        _("tournament"), max_length=CODE_LENGTH, blank=True, db_default=""
    )
    # Whether it binds nobody although it is a tournament's, as in a club's evening.
    bends = models.BooleanField(default=False, db_default=False)
    # Whether it is a user's try at a rung of the ladder, which its bot names.
    on_ladder = models.BooleanField(_("on the ladder"), default=False, db_default=False)
    club_id = models.PositiveBigIntegerField(_("club"), null=True, blank=True)
    rematch_of = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="rematches",
        verbose_name=_("rematch of"),
    )
    # Whether a rematch that can be changed waits for its host to start it, and how many times a
    # host has changed terms that the players must agree to.
    held = models.BooleanField(default=False, db_default=False)
    amendments = models.PositiveIntegerField(default=0, db_default=0)
    # Whether the lot says who rolls first. If not, as in a rematch, the first position does.
    by_lot = models.BooleanField(default=True, db_default=True)
    # The colors, from the one that began. Blank for the usual ones, which red begins.
    turn_order = models.CharField(max_length=48, blank=True, default="", db_default="")
    coach = models.CharField(_("coach"), max_length=8, choices=Coach, blank=True, db_default="")
    # Null until the host chooses. See `Snapshot.allows_taking_back`.
    take_backs = models.BooleanField(null=True, blank=True)
    commitment = models.CharField(_("dice commitment"), max_length=64)
    # Null unless a restore has replaced its secret. Then each `dice.Retired`, which rolls no more.
    retired_dice = models.JSONField(null=True, blank=True)

    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    reason = models.CharField(_("called off because"), max_length=16, choices=Reason, blank=True)
    revision = models.PositiveIntegerField(_("revision"), default=0)
    seq = models.PositiveIntegerField(_("log entries"), default=0)
    taken_back = models.PositiveIntegerField(default=0, db_default=0)  # so many moves
    turn = models.CharField(_("turn"), max_length=8, choices=SeatColor, blank=True)

    stops_at = models.DateTimeField(null=True, blank=True)  # once its tournament's time is up
    paused_at = models.DateTimeField(null=True, blank=True)
    # What the players are being asked to agree to. Each seat has its own answer.
    question = models.CharField(max_length=8, choices=Question, blank=True, db_default="")
    asked_by = models.CharField(max_length=8, choices=SeatColor, blank=True, db_default="")
    asked_at = models.DateTimeField(null=True, blank=True)
    # The latest that the board does not show, as in `happenings.py`.
    happening = models.JSONField(null=True, blank=True)
    # When a player last came back to the table, and when two were last at it together.
    arrival_at = models.DateTimeField(null=True, blank=True)
    together_at = models.DateTimeField(null=True, blank=True)

    # When the last action has been shown long enough. Clocks, and a table's expiry, count from it.
    ready_at = models.DateTimeField(_("ready"), default=timezone.now)
    # The runner looks at the match no later than this. Too early does no harm.
    due_at = models.DateTimeField(_("due"), null=True, blank=True, db_index=True)

    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)
    # Ratings depend on the order of matches, so it is kept. Clocks could tie, or disagree.
    settled_as = models.PositiveBigIntegerField(
        _("settled as number"), null=True, blank=True, unique=True
    )
    voided_at = models.DateTimeField(_("voided"), null=True, blank=True)
    # Whether its seats have been given their accuracy, if they are to have any.
    assessed = models.BooleanField(_("assessed"), default=False, db_default=False)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        # Open matches are found by it too, as those with no end. An index that began with the
        # status would lure SQLite into reading every finished match to find one player's.
        indexes = [
            models.Index(
                fields=["ended_at", "id", "status", "visibility", "preset", "seat_count"],
                name="match_history",
            ),
            models.Index(fields=["settled_as"], condition=Q(assessed=False), name="match_backlog"),
            models.Index(
                fields=["club_id", "ended_at"], condition=Q(club_id__isnull=False), name="of_clubs"
            ),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def rules(self) -> engine.Rules:
        return engine.Rules(**self.options)

    @property
    def colors(self) -> tuple[engine.Color, ...]:
        """In the order of their turns."""
        return tuple(map(engine.Color, self.turn_order.split())) or SEATING[self.seat_count]

    @property
    def opening(self) -> engine.Record:
        """Its record, without the events."""
        return colors.opening(self.rules, self.colors)

    @property
    def lineup(self) -> Lineup:
        return Lineup.of(self.seat_count, self.teams)

    @property
    def binding(self) -> bool:
        """Whether staying away forfeits. If not, a stand-in plays on for as long as it takes."""
        is_fixture = bool(self.tournament_code) and not self.bends
        return self.paired or is_fixture or self.stakes == Stakes.RATED

    @property
    def is_changeable(self) -> bool:
        """Whether it is a rematch whose host may change its players and rules before the start."""
        return self.rematch_of_id is not None and self.stakes == Stakes.CASUAL and not self.binding

    @property
    def welcomes_spectators(self) -> bool:
        """Whether whoever watches belongs to the company, and is seen and heard by the players."""
        is_for_friends = self.visibility == Visibility.PRIVATE or self.club_id is not None
        return is_for_friends and not self.binding

    @property
    def length(self) -> int:
        """Of its record, which has neither a move that was taken back nor the taking back."""
        return self.seq - 2 * self.taken_back

    @property
    def among_strangers(self) -> bool:
        """Whether its players may have come by anything but a link from someone they know."""
        listed = self.visibility == Visibility.PUBLIC
        entered = bool(self.tournament_code) and self.club_id is None  # an open club's is by_name
        return listed or self.paired or self.by_name or entered

    @property
    def is_tied(self) -> bool:
        """Whether opposing sides share first place, as they can after a stop."""
        return sum(seat.place == 1 for seat in self.seats.all()) > (2 if self.teams else 1)

    def read_log(self, after: int = 0) -> list[log.Entry]:
        """Without the entries that were written since this row was read."""
        rows = self.events.filter(seq__gt=after, seq__lte=self.seq).order_by("seq")
        columns = ("seat__color", "die", "pawn", "actor", "player_seed")
        return [log.entry_of(*row) for row in rows.values_list(*columns)]

    @property
    def counts(self) -> bool:
        """`MatchQuerySet.counted`, for one match."""
        rated = self.stakes == Stakes.RATED and self.status == Status.FINISHED
        return rated and self.settled_as is not None and not self.voided_at
