"""A tournament's formats and phases, and the ways in which it or a player's part can end early."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Format(models.TextChoices):
    KNOCKOUT = "knockout", _("Knockout")
    LEAGUE = "league", _("League")
    ARENA = "arena", _("Arena")


class Phase(models.TextChoices):
    UPCOMING = "upcoming", _("Upcoming")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Cancellation(models.TextChoices):
    ORGANISER = "organiser", _("The organiser cancelled it.")
    ORPHANED = "orphaned", _("Its organiser is no longer there to hold it.")
    MODERATOR = "moderator", _("A moderator cancelled it.")
    TOO_FEW = "too_few", _("Fewer than three players had joined by the start.")
    EXPIRED = "expired", _("It was never started.")
    DESERTED = "deserted", _("Nobody was left to win it.")
    UNPLAYED = "unplayed", _("It ended before any match had a result.")


class Departure(models.TextChoices):
    WITHDREW = "withdrew", _("Withdrew")  # or was suspended, or closed their account
    REMOVED = "removed", _("Removed")
    ABSENT = "absent", _("Dropped")
