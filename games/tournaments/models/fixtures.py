"""Who is drawn to play whom, and how each did."""

from collections.abc import Collection
from typing import Self

from django.db import models

from games.matches.models import Match
from games.tournaments.models.choices import Phase
from games.tournaments.models.tournaments import Entrant, Tournament
from runtime.sql import among


class Fixture(models.Model):
    """One table of one round. Its match is made once its players have arrived."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixtures")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    arrive_by = models.DateTimeField()
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    voided = models.ManyToManyField(Match, related_name="+", blank=True)  # and so played again
    decided = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "number"], name="one_draw_per_round"
            )
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"

    @property
    def is_calling(self) -> bool:
        return not (self.decided or self.match_id)


class SlotQuerySet(models.QuerySet["Slot"]):
    def called(self, user_ids: Collection[int]) -> Self:
        """These users' places at tables that are waiting for their players."""
        return self.filter(
            entrant__user__in=among(user_ids),
            entrant__departure="",
            fixture__decided=False,
            fixture__match=None,
            fixture__tournament__phase=Phase.RUNNING,
        )


class Slot(models.Model):
    """A player's place in a fixture."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="slots")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="slots")
    arrived = models.BooleanField(default=False)
    # Once the fixture is decided, None means that they did not play.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveSmallIntegerField(default=0, db_default=0)  # in an arena

    objects = SlotQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["fixture", "entrant"], name="one_slot_per_player")
        ]

    def __str__(self) -> str:
        return str(self.entrant)
