from django.db import models

from games.matches.models import Match


class Review(models.Model):
    """The expert's estimates of a finished match. If deleted, it is made again when asked for."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    estimates = models.JSONField()  # a list of `games.bots.analysis.Estimate`

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Review of match {self.pk}"
