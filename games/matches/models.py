from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from games import engine

CODE_LENGTH = 10


def new_code() -> str:
    """About 50 bits, since it is the only key to a private match. No look-alike characters."""
    return get_random_string(CODE_LENGTH, "abcdefghjkmnpqrstuvwxyz23456789")


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting for players")
    PLAYING = "playing", _("In play")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


OPEN = (Status.WAITING, Status.PLAYING)


class Visibility(models.TextChoices):
    PRIVATE = "private", _("Private")
    PUBLIC = "public", _("Public")


class SeatColor(models.TextChoices):
    RED = engine.Color.RED.value, _("Red")
    GREEN = engine.Color.GREEN.value, _("Green")
    YELLOW = engine.Color.YELLOW.value, _("Yellow")
    BLUE = engine.Color.BLUE.value, _("Blue")


class MatchQuerySet(models.QuerySet["Match"]):
    def open_for(self, user_id: int) -> Self:
        return self.filter(status__in=OPEN, seats__user=user_id).order_by("-pk")

    def history_for(self, user_id: int | None) -> Self:
        """Finished matches, newest first: everyone's public ones, and this user's private ones."""
        listed = Q(visibility=Visibility.PUBLIC)
        if user_id is not None:
            listed |= Q(pk__in=Seat.objects.filter(user=user_id).values("match"))
        return self.filter(listed, status=Status.FINISHED).order_by("-ended_at", "-pk")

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
    seat_count = models.PositiveSmallIntegerField(_("seats"))
    visibility = models.CharField(_("visibility"), max_length=16, choices=Visibility)
    commitment = models.CharField(_("dice commitment"), max_length=64)

    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    revision = models.PositiveIntegerField(_("revision"), default=0)
    seq = models.PositiveIntegerField(_("log entries"), default=0)
    turn = models.CharField(_("turn"), max_length=8, choices=SeatColor, blank=True)

    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [models.Index(fields=["status", "-ended_at"], name="match_history")]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def rules(self) -> engine.Rules:
        return engine.Rules(**self.options)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", verbose_name=_("match"))
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats", verbose_name=_("player")
    )
    # Drawn by lot when the match starts.
    color = models.CharField(_("color"), max_length=8, choices=SeatColor, blank=True)
    place = models.PositiveSmallIntegerField(_("place"), null=True, blank=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        constraints = [
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_per_player"),
            models.UniqueConstraint(
                fields=["match", "color"], condition=~Q(color=""), name="one_seat_per_color"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_color_display()})" if self.color else str(self.user)


class Kind(models.TextChoices):
    ROLL = "roll", _("Roll")
    MOVE = "move", _("Move")
    RESIGN = "resign", _("Resignation")


class Actor(models.TextChoices):
    PLAYER = "player", _("Player")


class MatchEvent(models.Model):
    """One entry of the move log. It is written once and never changed."""

    # The unique constraint's index serves look-ups by match.
    match = models.ForeignKey(
        Match, models.PROTECT, related_name="events", db_index=False, verbose_name=_("match")
    )
    seq = models.PositiveIntegerField(_("number"))
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="+", verbose_name=_("seat"))
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    die = models.PositiveSmallIntegerField(_("die"), null=True, blank=True)
    pawn = models.PositiveSmallIntegerField(_("pawn (0 to 3)"), null=True, blank=True)
    player_seed = models.CharField(_("player seed"), max_length=32, blank=True)
    actor = models.CharField(_("acted by"), max_length=8, choices=Actor, default=Actor.PLAYER)
    at = models.DateTimeField(_("time"))

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")
        constraints = [
            models.UniqueConstraint(fields=["match", "seq"], name="one_entry_per_seq"),
            models.CheckConstraint(
                condition=Q(kind=Kind.ROLL, die__isnull=False, pawn=None)
                | Q(kind=Kind.MOVE, die=None, pawn__isnull=False)
                | Q(kind=Kind.RESIGN, die=None, pawn=None),
                name="entry_fits_its_kind",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.match} #{self.seq}"

    def as_event(self, color: engine.Color) -> engine.Event:
        if self.die is not None:
            return engine.Roll(color, self.die)
        if self.pawn is not None:
            return engine.Move(color, self.pawn)
        return engine.Resign(color)


class DiceSecret(models.Model):
    """In a table of its own, so that nothing which shows a match can show it by accident."""

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="+")
    seed = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Dice secret of match {self.pk}"
