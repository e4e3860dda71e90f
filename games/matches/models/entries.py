"""A match's log, and the secret from which its rolls come."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games import engine
from games.matches import log
from games.matches.choices import Actor, Kind
from games.matches.models.fields import CompactDateTimeField
from games.matches.models.matches import Match
from games.matches.models.seats import Seat


class MatchEvent(models.Model):
    """One entry of the move log. It is written once and never changed."""

    # The unique constraint's index serves look-ups by match.
    match = models.ForeignKey(
        Match, models.PROTECT, related_name="events", db_index=False, verbose_name=_("match")
    )
    seq = models.PositiveIntegerField(_("number"))
    # A stop has none. An index would take a seventh of a match's room, so find entries by their
    # match. Without one, a constraint would read the whole log whenever someone left a table,
    # and a seat is deleted only before its match starts.
    seat = models.ForeignKey(
        Seat,
        models.DO_NOTHING,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
        verbose_name=_("seat"),
    )
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    die = models.PositiveSmallIntegerField(_("die"), null=True, blank=True)
    pawn = models.PositiveSmallIntegerField(_("pawn (0 to 3)"), null=True, blank=True)
    player_seed = models.CharField(_("player seed"), max_length=32, blank=True)
    actor = models.CharField(_("acted by"), max_length=8, choices=Actor, default=Actor.PLAYER)
    at = CompactDateTimeField(_("time"))

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")
        constraints = [
            models.UniqueConstraint(fields=["match", "seq"], name="one_entry_per_seq"),
            models.CheckConstraint(
                condition=Q(kind=Kind.ROLL, seat__isnull=False, die__isnull=False, pawn=None)
                | Q(kind=Kind.MOVE, seat__isnull=False, die=None, pawn__isnull=False)
                | Q(kind=Kind.TAKE_BACK, seat__isnull=False, die__isnull=False, pawn__isnull=False)
                | Q(kind=Kind.RESIGN, seat__isnull=False, die=None, pawn=None)
                | Q(kind=Kind.STOP, seat=None, die=None, pawn=None),
                name="entry_fits_its_kind",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.match} #{self.seq}"

    def as_event(self, color: engine.Color | None) -> engine.Event | log.TakeBack:
        return log.event_of(color, self.die, self.pawn)


class DiceSecret(models.Model):
    """In a table of its own, so that nothing which shows a match can show it by accident."""

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="+")
    seed = models.CharField(max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Dice secret of match {self.pk}"
