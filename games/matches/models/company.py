"""Those at a friends' table who have no seat: some had one, and some may want one."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.matches.choices import BotLevel, Wish
from games.matches.models.matches import Match
from games.matches.models.seats import GUEST_FACE, GUEST_NAME_LENGTH, Seat


class FormerHolder(models.Model):
    """Who had a seat before it changed hands. Like the log, these are only ever added to."""

    seat = models.ForeignKey(
        Seat, models.PROTECT, related_name="former_holders", verbose_name=_("seat")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("player"),
    )
    bot = models.CharField(_("bot"), max_length=16, choices=BotLevel, blank=True)
    guest = models.CharField(_("guest"), max_length=GUEST_NAME_LENGTH, blank=True)
    guest_of = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # The lengths of the match's log and of its record by then.
    last_seq = models.PositiveIntegerField()
    until = models.PositiveIntegerField()
    at = models.DateTimeField(_("time"))

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        is_among_strangers = self.seat.match.among_strangers
        return (
            self.user.full_name
            if self.user and is_among_strangers
            else names.isolate(self.plain_name)
        )

    @property
    def plain_name(self) -> str:
        return (
            self.user.plain_name if self.user else self.guest or BotLevel(self.bot).name_at_table()
        )

    @property
    def face(self) -> str:
        return self.user.face if self.user else BotLevel(self.bot).face if self.bot else GUEST_FACE


class Spectator(models.Model):
    """A user who is watching, and whom the players can see. It is deleted when they have gone."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="spectators", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seen_at = models.DateTimeField()
    wish = models.CharField(max_length=8, choices=Wish, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_spectator_each")]

    def __str__(self) -> str:
        return f"{self.user} at {self.match}"
