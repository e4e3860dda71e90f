from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.movement import FACES
from games.matches.models import Seat
from games.ratings.formula import Skill

PROVISIONAL_MATCHES = 10
ACTIVE_FOR = timedelta(days=30)


class Pool(models.TextChoices):
    DUEL = "1v1", _("1v1")
    MULTI = "multi", _("3–6 players")
    TEAMS = "2v2", _("2v2")

    @classmethod
    def of(cls, seat_count: int, teams: bool = False) -> "Pool":
        return cls.TEAMS if teams else cls.DUEL if seat_count == 2 else cls.MULTI

    @classmethod
    def of_match(cls, path: str) -> models.Case:
        """`of`, for a query in which this path leads to a match."""
        teams = models.When(**{f"{path}__teams": True}, then=models.Value(cls.TEAMS))
        duel = models.When(**{f"{path}__seat_count": 2}, then=models.Value(cls.DUEL))
        return models.Case(teams, duel, default=models.Value(cls.MULTI))


class Standing(models.Model):
    """Where a player stands in a pool, after some match."""

    FIELDS = ("mu", "sigma", "matches", "wins", "played_at")

    mu = models.FloatField(_("rating"))
    sigma = models.FloatField(_("uncertainty"))
    matches = models.PositiveIntegerField(_("matches"))
    wins = models.PositiveIntegerField(_("wins"))
    played_at = models.DateTimeField(_("last played"))

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def points(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class Rating(Standing):
    """A copy of the player's latest change in the pool, for rankings to sort."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="ratings",
        db_index=False,
        verbose_name=_("player"),
    )
    pool = models.CharField(_("pool"), max_length=8, choices=Pool)

    class Meta:
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        constraints = [models.UniqueConstraint(fields=["user", "pool"], name="one_rating_per_pool")]
        # With all that counting a rank needs.
        indexes = [models.Index(fields=["pool", "mu", "id", "played_at", "user"], name="ranking")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_pool_display()})"

    @property
    def active(self) -> bool:
        return self.played_at > timezone.now() - ACTIVE_FOR


class RatingChange(Standing):
    seat = models.OneToOneField(
        Seat, models.PROTECT, primary_key=True, related_name="+", verbose_name=_("seat")
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="+",
        db_index=False,
        verbose_name=_("player"),
    )
    pool = models.CharField(_("pool"), max_length=8, choices=Pool)
    mu_before = models.FloatField(_("rating before"))
    # The match's, by which to find a player's change before any other in one look.
    settled_as = models.PositiveBigIntegerField(_("settled as number"))

    class Meta:
        verbose_name = _("rating change")
        verbose_name_plural = _("rating changes")
        constraints = [
            models.UniqueConstraint(fields=["user", "pool", "settled_as"], name="changes_in_order")
        ]

    def __str__(self) -> str:
        return f"{self.user} {self.gain:+}"

    @property
    def gain(self) -> int:
        """Of the rounded values, so that the changes which a player sees add up."""
        return self.points - round(self.mu_before)


class WinCount(models.Model):
    """A player's rated wins in one period. Counting them for each visit would not scale."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False
    )
    period = models.CharField(max_length=8)  # "2026-W52", "2026-12" or "all"
    wins = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "period"], name="one_count_per_period")
        ]
        indexes = [models.Index(fields=["period", "wins", "id", "user"], name="most_wins")]

    def __str__(self) -> str:
        return f"Wins of {self.user} in {self.period}"


def no_rolls() -> list[int]:
    return [0] * len(FACES)


class Totals(models.Model):
    """One row, for the whole site. Whatever writes ratings locks it first."""

    settled = models.PositiveBigIntegerField(default=0)  # matches
    faces = models.JSONField(default=no_rolls)  # how often each was rolled in them
    # Matches that were settled as this number or later have yet to be rated again.
    stale_from = models.PositiveBigIntegerField(null=True)
    revision = models.PositiveBigIntegerField(default=0)  # rises whenever that is written

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Totals of {self.settled} matches"

    @classmethod
    def read(cls) -> "Totals":
        return cls.objects.first() or cls()

    @classmethod
    def locked(cls) -> "Totals":
        return cls.objects.select_for_update().get_or_create(pk=1)[0]
